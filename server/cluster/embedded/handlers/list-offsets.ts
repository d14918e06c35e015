import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { decodeBatchHeader, decodeRecords } from '@/server/wire/record-batch';
import { mapPartitions } from '@/server/wire/topics';
import type { BatchLog } from '../storage/batch-log';
import { READ_COMMITTED, readLimit } from './fetch';
import { handler } from './handler';

const LATEST = -1;
const EARLIEST = -2;
const CONSUMER = -1;

export const listOffsets = handler(ListOffsets, 3, (request, { id, cluster }) => ({
  topics: mapPartitions(request.topics, ({ partition, timestamp }, topic) => {
    const found = cluster.controller.find(topic, partition);
    if (!found) return { partition, errorCode: ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION };
    const leader = found.serving;
    if (leader?.broker !== id) return { partition, errorCode: ERROR_CODES.NOT_LEADER_OR_FOLLOWER };
    if (timestamp === EARLIEST) return { partition, offset: 0 };
    if (timestamp < EARLIEST) return { partition, errorCode: ERROR_CODES.UNSUPPORTED_VERSION };

    const isConsumer = request.replicaId === CONSUMER;
    const limit = isConsumer ? readLimit(leader, request.isolationLevel === READ_COMMITTED) : leader.log.end;
    const match = timestamp === LATEST ? undefined : firstRecordSince(leader.log, timestamp);
    if (match && match.offset < limit) return { partition, ...match };
    // A new leader may not know yet how far the old one had let consumers read.
    if (isConsumer && leader.highWatermark < found.epochStart) {
      return { partition, errorCode: ERROR_CODES.LEADER_NOT_AVAILABLE };
    }
    return { partition, offset: timestamp === LATEST ? limit : -1 };
  }),
}));

function firstRecordSince(log: BatchLog, since: number): { offset: number; timestamp: number } | undefined {
  const entry = log.entries.find(({ payload }) => decodeBatchHeader(payload).maxTimestamp >= since);
  const record = entry && decodeRecords(entry.payload).find(({ timestamp }) => timestamp >= since);
  return record && { offset: entry.offset + record.offsetDelta, timestamp: record.timestamp };
}
