import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { RequestOf } from '@/server/wire/api';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { OffsetForLeaderEpoch } from '@/server/wire/generated/offset-for-leader-epoch';
import { CONSUMER, DEBUGGER, EARLIEST, LATEST } from '@/server/wire/offset-queries';
import { decodeBatchHeader, decodeRecords } from '@/server/wire/record-batch';
import { mapPartitions } from '@/server/wire/topics';
import type { BatchLog } from '../storage/batch-log';
import { READ_COMMITTED, readLimit } from './fetch';
import { handler } from './handler';
import { type Local, localReplica } from './partitions';

const [MAX_TIMESTAMP, EARLIEST_LOCAL, LATEST_TIERED, EARLIEST_PENDING] = [-3, -4, -5, -6];
const FIRST_VERSIONS = new Map([
  [LATEST, 1],
  [EARLIEST, 1],
  [MAX_TIMESTAMP, 7],
  [EARLIEST_LOCAL, 8],
  [LATEST_TIERED, 9],
  [EARLIEST_PENDING, 11],
]);

interface Found {
  offset: number;
  timestamp?: number;
  leaderEpoch?: number;
}

/**
 * ListOffsets: isolation from version 2 (KIP-98), leader epochs from 4 (KIP-320), OFFSET_NOT_AVAILABLE from 5 (KIP-207),
 * the latest timestamp from 7 (KIP-734), and the ends of tiered storage, which is empty, from 8 (KIP-405, 1005, 1023).
 */
export const listOffsets = handler(ListOffsets, 11, (request, broker, { version }) => ({
  topics: mapPartitions(request.topics, (asked, topic) => {
    const { partition, timestamp } = asked;
    if (timestamp < 0 && version < (FIRST_VERSIONS.get(timestamp) ?? Number.POSITIVE_INFINITY))
      return { partition, errorCode: ERROR_CODES.UNSUPPORTED_VERSION };
    const local = localReplica(broker, topic, asked, request.replicaId !== DEBUGGER);
    if (typeof local === 'number') return { partition, errorCode: local };
    const found = lookUp(local, timestamp, request);
    const errorCode = version >= 5 ? ERROR_CODES.OFFSET_NOT_AVAILABLE : ERROR_CODES.LEADER_NOT_AVAILABLE;
    return found ? { partition, ...found } : { partition, errorCode };
  }),
}));

/** OffsetForLeaderEpoch: how a consumer finds that its log was cut (KIP-101, 279, 320). */
export const offsetForLeaderEpoch = handler(OffsetForLeaderEpoch, 4, ({ topics }, broker) => ({
  topics: mapPartitions(topics, (asked, topic) => {
    const { partition } = asked;
    const local = localReplica(broker, topic, asked, true);
    if (typeof local === 'number') return { partition, errorCode: local };
    return { partition, ...local.partition.endOfEpoch(local.replica, asked.leaderEpoch) };
  }),
}));

/** Undefined while a new leader does not know yet how far the old one had let consumers read. */
function lookUp(
  { partition, replica }: Local,
  timestamp: number,
  request: RequestOf<typeof ListOffsets>,
): Found | undefined {
  const { log } = replica;
  if (timestamp === EARLIEST || timestamp === EARLIEST_LOCAL) {
    const [first] = log.from(log.start);
    return { offset: log.start, leaderEpoch: first?.leaderEpoch ?? partition.leaderEpoch };
  }
  if (timestamp === LATEST_TIERED || timestamp === EARLIEST_PENDING) return { offset: -1 };
  const isConsumer = request.replicaId === CONSUMER;
  const limit = isConsumer ? readLimit(replica, request.isolationLevel === READ_COMMITTED) : log.end;
  const match = timestamp === LATEST ? undefined : search(log, timestamp);
  if (match && match.offset < limit) return match;
  if (isConsumer && replica.highWatermark < partition.epochStart) return undefined;
  return timestamp === LATEST ? { offset: limit, leaderEpoch: partition.leaderEpoch } : { offset: -1 };
}

function search(log: BatchLog, timestamp: number): Found | undefined {
  if (timestamp !== MAX_TIMESTAMP) return firstRecordSince(log, timestamp, log.start);
  // Kafka looks at whole segments here, so also at records that were deleted.
  const latest = log.entries.reduce(
    (most, { payload }) => Math.max(most, decodeBatchHeader(payload).maxTimestamp),
    0,
  );
  return firstRecordSince(log, latest, 0);
}

function firstRecordSince(log: BatchLog, since: number, from: number): Found | undefined {
  for (const { offset: base, payload, leaderEpoch } of log.from(from)) {
    const header = decodeBatchHeader(payload);
    if (header.maxTimestamp < since) continue;
    for (const record of decodeRecords(payload, header)) {
      const offset = base + record.offsetDelta;
      const timestamp = header.logAppendTime ? header.maxTimestamp : record.timestamp;
      if (timestamp >= since && offset >= from) return { offset, timestamp, leaderEpoch };
    }
  }
  return undefined;
}
