import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { LIMITS } from '@/lib/limits';
import type { RequestOf } from '@/server/wire/api';
import { Fetch } from '@/server/wire/generated/fetch';
import { mapPartitions } from '@/server/wire/topics';
import type { Replica } from '../replication/partition';
import { lastStableOffset } from '../replication/topic-partition';
import type { BatchLog } from '../storage/batch-log';
import type { Entry } from '../storage/log';
import { type Broker, handler } from './handler';

export const READ_COMMITTED = 1;
const FIRST_VERSION_SERVED_BY_FOLLOWERS = 11;
/** Keeps a response within what a frame may hold. */
const MAX_RESPONSE_BYTES = LIMITS.frameBytes / 2;

type Request = RequestOf<typeof Fetch>;
type Asked = Request['topics'][number]['partitions'][number];

export const fetch = handler(Fetch, 11, async (request, broker, version) => {
  const committedOnly = request.isolationLevel === READ_COMMITTED;
  const sourceOf = (asked: Asked, topic: string): Replica<BatchLog> | number =>
    source(asked, topic, broker, version);

  const hasEnough = (): boolean => {
    let missing = request.minBytes;
    for (const { name, partitions } of request.topics) {
      for (const asked of partitions) {
        const replica = sourceOf(asked, name);
        if (typeof replica === 'number') return true;
        const limit = readLimit(replica, committedOnly);
        if (asked.fetchOffset >= limit) continue;
        for (const { end, payload } of replica.log.from(asked.fetchOffset)) {
          if (end > limit || missing <= 0) break;
          missing -= payload.length;
        }
      }
    }
    return missing <= 0;
  };
  if (request.maxWaitMs > 0) await broker.cluster.waits.until(hasEnough, request.maxWaitMs);

  const maxBytes = Math.min(request.maxBytes, MAX_RESPONSE_BYTES);
  let sentBytes = 0;
  const topics = mapPartitions(request.topics, (asked, topic) => {
    const { partition, fetchOffset } = asked;
    const replica = sourceOf(asked, topic);
    if (typeof replica === 'number') return { partition, errorCode: replica, records: Buffer.alloc(0) };
    const room = Math.min(asked.maxBytes, maxBytes - sentBytes);
    const entries = read(replica.log, fetchOffset, readLimit(replica, committedOnly), room, sentBytes === 0);
    const records = Buffer.concat(entries.map(({ payload }) => payload));
    sentBytes += records.length;
    const end = entries.at(-1)?.end;
    const aborted = end === undefined ? [] : replica.log.transactions.abortedWithin(fetchOffset, end);
    return {
      partition,
      highWatermark: replica.highWatermark,
      lastStableOffset: lastStableOffset(replica),
      logStartOffset: 0,
      abortedTransactions: committedOnly ? aborted : null,
      records,
    };
  });
  return { topics };
});

export function readLimit(replica: Replica<BatchLog>, committedOnly: boolean): number {
  return committedOnly ? lastStableOffset(replica) : replica.highWatermark;
}

/** The replica to read from, or the error code. */
function source(
  asked: Asked,
  topic: string,
  { id, cluster }: Broker,
  version: number,
): Replica<BatchLog> | number {
  const partition = cluster.controller.find(topic, asked.partition);
  if (!partition) return ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION;
  const replica = partition.replicaOn(id);
  if (!replica) return ERROR_CODES.NOT_LEADER_OR_FOLLOWER;
  if (asked.currentLeaderEpoch > partition.leaderEpoch) return ERROR_CODES.UNKNOWN_LEADER_EPOCH;
  if (asked.currentLeaderEpoch >= 0 && asked.currentLeaderEpoch < partition.leaderEpoch) {
    return ERROR_CODES.FENCED_LEADER_EPOCH;
  }
  if (replica !== partition.serving && version < FIRST_VERSION_SERVED_BY_FOLLOWERS) {
    return ERROR_CODES.NOT_LEADER_OR_FOLLOWER;
  }
  return asked.fetchOffset < 0 || asked.fetchOffset > replica.log.end
    ? ERROR_CODES.OFFSET_OUT_OF_RANGE
    : replica;
}

/** Whole batches, aborted ones and markers too. A response's first batch may exceed the room, or nobody could pass it. */
function read(log: BatchLog, from: number, limit: number, room: number, isFirst: boolean): Entry<Buffer>[] {
  const entries: Entry<Buffer>[] = [];
  let bytes = 0;
  for (const entry of log.from(from)) {
    bytes += entry.payload.length;
    if (entry.end > limit || (bytes > room && !(isFirst && entries.length === 0))) break;
    entries.push(entry);
  }
  return entries;
}
