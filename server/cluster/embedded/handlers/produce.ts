import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { RequestOf } from '@/server/wire/api';
import { Produce } from '@/server/wire/generated/produce';
import type { BatchHeader } from '@/server/wire/record-batch';
import { mapPartitions } from '@/server/wire/topics';
import type { PartitionName } from '../coordinators/transaction';
import type { BatchLog } from '../storage/batch-log';
import { checkContent, onlyBatchOf, type SentBatch } from './batch-checks';
import { type Broker, handler } from './handler';

const ACKS_ALL = -1;
const FIRST_VERSION_WITH_ZSTD = 7;

type Request = RequestOf<typeof Produce>;

interface Result {
  errorCode: number;
  baseOffset?: number;
  logAppendTimeMs?: number;
  logStartOffset?: number;
}

export const produce = handler(Produce, 9, async (request, broker, version) => {
  const sent = mapPartitions(request.topics, ({ partition, records }) => ({
    partition,
    batch: onlyBatchOf(records),
  }));
  const lacksTransactionalId =
    request.transactionalId === null &&
    sent.some(({ partitions }) => partitions.some(({ batch }) => batch?.header.transactional));
  const writes = mapPartitions(sent, async ({ partition, batch }, topic) => {
    if (lacksTransactionalId)
      return { partition, errorCode: ERROR_CODES.TRANSACTIONAL_ID_AUTHORIZATION_FAILED };
    return { partition, ...(await write({ topic, partition }, batch, request, broker, version)) };
  });
  const topics = await Promise.all(
    writes.map(async ({ name, partitions }) => ({ name, partitions: await Promise.all(partitions) })),
  );
  if (request.acks !== 0) return { topics };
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
  { id, cluster }: Broker,
  version: number,
): Promise<Result> {
  const partition = cluster.controller.find(name.topic, name.partition);
  if (!partition) return { errorCode: ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION };
  if (!batch) return { errorCode: ERROR_CODES.INVALID_RECORD };
  const { header } = batch;
  if (header.compression === 'zstd' && version < FIRST_VERSION_WITH_ZSTD) {
    return { errorCode: ERROR_CODES.UNSUPPORTED_COMPRESSION_TYPE };
  }
  const leader = partition.serving?.broker === id ? partition.serving : undefined;
  if (leader && header.transactional) {
    const errorCode = verify(header, leader.log, () =>
      cluster.verify(request.transactionalId ?? '', header, name),
    );
    if (errorCode) return { errorCode };
  }
  if (![0, 1, ACKS_ALL].includes(request.acks)) return { errorCode: ERROR_CODES.INVALID_REQUIRED_ACKS };
  if (!leader) return { errorCode: ERROR_CODES.NOT_LEADER_OR_FOLLOWER };
  if (request.acks === ACKS_ALL && !partition.hasEnoughReplicas)
    return { errorCode: ERROR_CODES.NOT_ENOUGH_REPLICAS };

  const original = leader.log.producers.originalOf(header);
  const refusal =
    checkContent(batch, partition.maxBatchBytes, cluster.clock.now()) ||
    (original ? ERROR_CODES.NONE : checkProducer(header, leader.log));
  if (refusal) return { errorCode: refusal, logStartOffset: 0 };

  const baseOffset = original?.baseOffset ?? leader.log.end;
  if (!original) partition.appendBatch(leader, batch.bytes, header.recordCount);
  const errorCode =
    request.acks === ACKS_ALL
      ? await partition.acknowledged(leader, baseOffset + header.recordCount, request.timeoutMs)
      : ERROR_CODES.NONE;
  return { errorCode, baseOffset, logAppendTimeMs: original?.maxTimestamp, logStartOffset: 0 };
}

/** The coordinator is asked only about the batch that would open the transaction in this log. */
function verify(header: BatchHeader, log: BatchLog, askCoordinator: () => number): number {
  const epoch = log.producers.epochOf(header.producerId);
  if (header.producerEpoch < epoch) return ERROR_CODES.INVALID_PRODUCER_EPOCH;
  const isOpen = log.transactions.openSince(header.producerId) !== undefined;
  if (isOpen && header.producerEpoch === epoch) return ERROR_CODES.NONE;
  log.producers.noteVerification(header);
  const errorCode = askCoordinator();
  // Kafka swaps these for an error that every producer retries.
  const isPassing =
    errorCode === ERROR_CODES.CONCURRENT_TRANSACTIONS || errorCode === ERROR_CODES.COORDINATOR_NOT_AVAILABLE;
  return isPassing ? ERROR_CODES.NOT_ENOUGH_REPLICAS : errorCode;
}

function checkProducer(header: BatchHeader, log: BatchLog): number {
  if (header.producerId < 0) return ERROR_CODES.NONE;
  const interrupts = !header.transactional && log.transactions.openSince(header.producerId) !== undefined;
  return log.producers.check(header) || (interrupts ? ERROR_CODES.INVALID_TXN_STATE : ERROR_CODES.NONE);
}
