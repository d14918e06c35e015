import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { RequestOf } from '@/server/wire/api';
import { Produce } from '@/server/wire/generated/produce';
import type { BatchHeader } from '@/server/wire/record-batch';
import { mapPartitions } from '@/server/wire/topics';
import { OFFSETS_PARTITION, type PartitionName } from '../coordinators/transaction';
import type { BatchLog } from '../storage/batch-log';
import { type Flaw, onlyBatchOf, type SentBatch, storedForm } from './batch-checks';
import { type Broker, handler } from './handler';
import { localReplica, Redirects } from './partitions';

const ACKS_ALL = -1;
const FIRST_VERSION_WITH = { zstd: 7, abortableError: 11, implicitAdd: 12, topicIds: 13 };

type Request = RequestOf<typeof Produce>;

interface Result extends Flaw {
  baseOffset?: number;
  logAppendTimeMs?: number;
  logStartOffset?: number;
}

/**
 * Produce: idempotence and transactions from version 3 (KIP-98), zstd from 7 (KIP-110), errors for single records from 8
 * (KIP-467), redirects from 10 (KIP-951), transaction protocol 2 from 12 (KIP-890), topic ids from 13 (KIP-516).
 */
export const produce = handler(Produce, 13, async (request, broker, { version }) => {
  const sent = mapPartitions(broker.cluster.controller.named(request.topics), ({ partition, records }) => ({
    partition,
    batch: onlyBatchOf(records),
  }));
  const lacksTransactionalId =
    request.transactionalId === null &&
    sent.some(({ partitions }) => partitions.some(({ batch }) => batch?.header.transactional));
  const redirects = new Redirects(broker);
  const writes = mapPartitions(sent, async ({ partition, batch }, topic) => {
    if (lacksTransactionalId)
      return { partition, errorCode: ERROR_CODES.TRANSACTIONAL_ID_AUTHORIZATION_FAILED };
    const result = await write({ topic, partition }, batch, request, broker, version);
    return { partition, ...result, currentLeader: redirects.leaderFor(result.errorCode, topic, partition) };
  });
  const topics = await Promise.all(
    writes.map(async (topic) => ({ ...topic, partitions: await Promise.all(topic.partitions) })),
  );
  if (request.acks !== 0) return { topics, nodeEndpoints: redirects.nodeEndpoints };
  // Closing the connection is the only way to tell a client that does not listen.
  return topics.some(({ partitions }) => partitions.some(({ errorCode }) => errorCode))
    ? 'hang-up'
    : 'silence';
});

/** The checks come in Kafka's order, because the first failure is the answer. */
async function write(
  name: PartitionName,
  batch: SentBatch | null,
  request: Request,
  broker: Broker,
  version: number,
): Promise<Result> {
  if (version >= FIRST_VERSION_WITH.topicIds && name.topic === '')
    return { errorCode: ERROR_CODES.UNKNOWN_TOPIC_ID };
  let local = localReplica(broker, name.topic, name, true);
  if (local === ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION) return { errorCode: local };
  if (!batch) return { errorCode: ERROR_CODES.INVALID_RECORD };
  const { header } = batch;
  if (header.compression === 'zstd' && version < FIRST_VERSION_WITH.zstd) {
    return { errorCode: ERROR_CODES.UNSUPPORTED_COMPRESSION_TYPE };
  }
  if (typeof local !== 'number' && header.transactional) {
    const { log } = local.replica;
    if (header.producerEpoch < log.producers.epochOf(header.producerId))
      return { errorCode: ERROR_CODES.INVALID_PRODUCER_EPOCH };
    if (!continuesTransaction(header, log)) {
      const adds = version >= FIRST_VERSION_WITH.implicitAdd;
      log.producers.noteVerification(header, adds);
      const claim = { ...header, transactionalId: request.transactionalId ?? '' };
      const errorCode = adds
        ? await broker.cluster.addImplicitly(claim, name)
        : broker.cluster.verify(claim, name);
      if (errorCode) return { errorCode: forProducer(errorCode, version) };
      local = localReplica(broker, name.topic, name, true);
    }
  }
  if (![0, 1, ACKS_ALL].includes(request.acks)) return { errorCode: ERROR_CODES.INVALID_REQUIRED_ACKS };
  if (name.topic === OFFSETS_PARTITION.topic) return { errorCode: ERROR_CODES.INVALID_TOPIC_EXCEPTION };
  if (typeof local === 'number') return { errorCode: local };
  const { partition, replica: leader } = local;
  if (request.acks === ACKS_ALL && !partition.hasEnoughReplicas)
    return { errorCode: ERROR_CODES.NOT_ENOUGH_REPLICAS };

  const logStartOffset = leader.log.start;
  const now = broker.cluster.clock.now();
  const stored = storedForm(batch, partition.topic.rules, now);
  if ('errorCode' in stored) return { ...stored, logStartOffset };
  const original = leader.log.producers.originalOf(header);
  const refusal = original ? ERROR_CODES.NONE : checkProducer(header, leader.log);
  if (refusal) return { errorCode: refusal, logStartOffset };

  const baseOffset = original?.baseOffset ?? leader.log.end;
  if (!original) partition.appendBatch(leader, stored, header.recordCount);
  const logAppendTimeMs = original?.maxTimestamp ?? (partition.topic.rules.logAppendTime ? now : -1);
  const errorCode =
    request.acks === ACKS_ALL
      ? await partition.acknowledged(leader, baseOffset + header.recordCount, request.timeoutMs)
      : ERROR_CODES.NONE;
  return { errorCode, baseOffset, logAppendTimeMs, logStartOffset };
}

/** The coordinator hears only of the batch that would open the transaction in this log. */
function continuesTransaction({ producerId, producerEpoch }: BatchHeader, log: BatchLog): boolean {
  return (
    log.transactions.openSince(producerId) !== undefined &&
    producerEpoch === log.producers.epochOf(producerId)
  );
}

/** Kafka swaps the coordinator's error for one that a producer of that version knows what to do with. */
function forProducer(errorCode: number, version: number): number {
  switch (errorCode) {
    case ERROR_CODES.TRANSACTION_ABORTABLE:
      return version >= FIRST_VERSION_WITH.abortableError ? errorCode : ERROR_CODES.INVALID_TXN_STATE;
    case ERROR_CODES.CONCURRENT_TRANSACTIONS:
      return version >= FIRST_VERSION_WITH.implicitAdd ? errorCode : ERROR_CODES.NOT_ENOUGH_REPLICAS;
    case ERROR_CODES.COORDINATOR_NOT_AVAILABLE:
      return ERROR_CODES.NOT_ENOUGH_REPLICAS;
    default:
      return errorCode;
  }
}

function checkProducer(header: BatchHeader, log: BatchLog): number {
  if (header.producerId < 0) return ERROR_CODES.NONE;
  const interrupts = !header.transactional && log.transactions.openSince(header.producerId) !== undefined;
  return log.producers.check(header) || (interrupts ? ERROR_CODES.INVALID_TXN_STATE : ERROR_CODES.NONE);
}
