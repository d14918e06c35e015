import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { LIMITS } from '@/lib/limits';
import type { RequestOf, ResponseDraft } from '@/server/wire/api';
import { Fetch } from '@/server/wire/generated/fetch';
import { mapPartitions } from '@/server/wire/topics';
import type { Replica } from '../replication/partition';
import { lastStableOffset } from '../replication/topic-partition';
import type { BatchLog } from '../storage/batch-log';
import { type Broker, handler } from './handler';
import { type Local, localReplica, Redirects } from './partitions';

export const READ_COMMITTED = 1;
const FIRST_VERSION_SERVED_BY_FOLLOWERS = 11;
const FIRST_VERSION_WITH_TOPIC_IDS = 13;
const FIRST_VERSION_WITH_REDIRECTS = 16;
/** Keeps a response within what a frame may hold. */
const MAX_RESPONSE_BYTES = LIMITS.frameBytes / 2;
const NO_RECORDS = Buffer.alloc(0);

type Asked = RequestOf<typeof Fetch>['topics'][number]['partitions'][number];
type Row = NonNullable<NonNullable<ResponseDraft<typeof Fetch>['topics']>[number]['partitions']>[number];
type Source = Local & { divergingEpoch?: { epoch: number; endOffset: number } };

/**
 * Fetch: transactions from version 4 (KIP-98), leader epochs from 9 (KIP-320), followers from 11 (KIP-392), divergence
 * from 12 (KIP-595), topic ids from 13 (KIP-516), redirects from 16 (KIP-951). It declines every session (KIP-227).
 */
export const fetch = handler(Fetch, 18, async (request, broker, { version }) => {
  if (request.sessionEpoch > 0) return { errorCode: ERROR_CODES.FETCH_SESSION_ID_NOT_FOUND };
  const { controller, waits } = broker.cluster;
  const committedOnly = request.isolationLevel === READ_COMMITTED;

  const hasEnough = (): boolean => {
    let missing = request.minBytes;
    for (const { name, partitions } of controller.named(request.topics)) {
      for (const asked of partitions) {
        const source = sourceOf(asked, name, broker, version);
        if (typeof source === 'number' || source.divergingEpoch) return true;
        const limit = readLimit(source.replica, committedOnly);
        if (asked.fetchOffset >= limit) continue;
        for (const { end, payload } of source.replica.log.from(asked.fetchOffset)) {
          if (end > limit || missing <= 0) break;
          missing -= payload.length;
        }
      }
    }
    return missing <= 0;
  };
  if (request.maxWaitMs > 0 && request.topics.length > 0) await waits.until(hasEnough, request.maxWaitMs);

  const maxBytes = Math.min(request.maxBytes, MAX_RESPONSE_BYTES);
  const redirects = new Redirects(broker);
  let sentBytes = 0;
  const topics = mapPartitions(controller.named(request.topics), (asked, topic): Row => {
    const { partition } = asked;
    const source = sourceOf(asked, topic, broker, version);
    if (typeof source === 'number') {
      const currentLeader =
        version >= FIRST_VERSION_WITH_REDIRECTS ? redirects.leaderFor(source, topic, partition) : undefined;
      return { partition, errorCode: source, records: NO_RECORDS, currentLeader };
    }
    const { replica, divergingEpoch } = source;
    const room = Math.min(asked.maxBytes, maxBytes - sentBytes);
    const found = divergingEpoch
      ? undefined
      : read(replica, asked.fetchOffset, committedOnly, room, sentBytes === 0);
    sentBytes += found?.records.length ?? 0;
    return {
      partition,
      highWatermark: replica.highWatermark,
      lastStableOffset: lastStableOffset(replica),
      logStartOffset: replica.log.start,
      divergingEpoch,
      records: NO_RECORDS,
      ...found,
    };
  });
  return { topics, nodeEndpoints: redirects.nodeEndpoints };
});

export function readLimit(replica: Replica<BatchLog>, committedOnly: boolean): number {
  return committedOnly ? lastStableOffset(replica) : replica.highWatermark;
}

/** The replica to read from, or the error code. */
function sourceOf(asked: Asked, topic: string, broker: Broker, version: number): Source | number {
  if (version >= FIRST_VERSION_WITH_TOPIC_IDS && topic === '') return ERROR_CODES.UNKNOWN_TOPIC_ID;
  const local = localReplica(broker, topic, asked, version < FIRST_VERSION_SERVED_BY_FOLLOWERS);
  if (typeof local === 'number') return local;
  const { fetchOffset, lastFetchedEpoch } = asked;
  if (fetchOffset < local.replica.log.start) return ERROR_CODES.OFFSET_OUT_OF_RANGE;
  if (lastFetchedEpoch >= 0) {
    const { leaderEpoch: epoch, endOffset } = local.partition.endOfEpoch(local.replica, lastFetchedEpoch);
    if (endOffset < 0) return ERROR_CODES.OFFSET_OUT_OF_RANGE;
    if (epoch < lastFetchedEpoch || endOffset < fetchOffset)
      return { ...local, divergingEpoch: { epoch, endOffset } };
  }
  return fetchOffset > local.replica.log.end ? ERROR_CODES.OFFSET_OUT_OF_RANGE : local;
}

/** Whole batches, aborted ones and markers too. A response's first batch may exceed the room, or nobody could pass it. */
function read(
  replica: Replica<BatchLog>,
  from: number,
  committedOnly: boolean,
  room: number,
  isFirst: boolean,
): Pick<Row, 'abortedTransactions'> & { records: Buffer } {
  const limit = readLimit(replica, committedOnly);
  if (from >= limit) return { records: NO_RECORDS, abortedTransactions: committedOnly ? [] : null };
  const batches: Buffer[] = [];
  let bytes = 0;
  /** Kafka fills the room to the last byte, so it reaches into the first batch that does not fit. */
  let reached = from;
  for (const { end, payload } of replica.log.from(from)) {
    const isForced = isFirst && batches.length === 0;
    if (end > limit || (bytes >= room && !isForced)) break;
    reached = end;
    bytes += payload.length;
    if (bytes <= room || isForced) batches.push(payload);
  }
  const records = Buffer.concat(batches);
  return {
    records,
    abortedTransactions: committedOnly
      ? replica.log.abortedFor(from, reached, bytes === records.length)
      : null,
  };
}
