import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { AddOffsetsToTxn } from '@/server/wire/generated/add-offsets-to-txn';
import { AddPartitionsToTxn } from '@/server/wire/generated/add-partitions-to-txn';
import { DescribeTransactions } from '@/server/wire/generated/describe-transactions';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { byTopic, flatPartitions, mapPartitions } from '@/server/wire/topics';
import { OFFSETS_PARTITION } from '../coordinators/transaction';
import { SETTINGS } from '../settings';
import { handler } from './handler';

const { NOT_COORDINATOR } = ERROR_CODES;

/** `errorCode` is undefined on a broker that is not the coordinator. Old versions know fencing by an older code. */
function forClient(errorCode: number | undefined, knowsFenced: boolean): number {
  const isTooNew = errorCode === ERROR_CODES.PRODUCER_FENCED && !knowsFenced;
  return isTooNew ? ERROR_CODES.INVALID_PRODUCER_EPOCH : (errorCode ?? NOT_COORDINATOR);
}

export const initProducerId = handler(InitProducerId, 4, async (request, { id, cluster }, version) => {
  const { transactionalId, transactionTimeoutMs, producerId, producerEpoch } = request;
  if (transactionalId === '' || (producerId === -1) !== (producerEpoch === -1)) {
    return { errorCode: ERROR_CODES.INVALID_REQUEST };
  }
  if (transactionalId === null) return { producerId: cluster.newProducerId(), producerEpoch: 0 };
  if (transactionTimeoutMs <= 0 || transactionTimeoutMs > SETTINGS.maxTransactionTimeoutMs) {
    return { errorCode: ERROR_CODES.INVALID_TRANSACTION_TIMEOUT };
  }
  const claimed = producerId === -1 ? undefined : request;
  const result = await cluster.transactions
    .on(id)
    ?.initProducerId(transactionalId, transactionTimeoutMs, claimed);
  return { ...result, errorCode: forClient(result?.errorCode, version >= 4) };
});

export const addPartitionsToTxn = handler(
  AddPartitionsToTxn,
  3,
  async (request, { id, cluster }, version) => {
    const names = flatPartitions(request.topics, (partition, topic) => ({ topic, partition }));
    const errorCode = names.every(({ topic, partition }) => cluster.controller.find(topic, partition))
      ? forClient(await cluster.transactions.on(id)?.addPartitions(request, names), version >= 2)
      : ERROR_CODES.OPERATION_NOT_ATTEMPTED;
    return {
      topics: mapPartitions(request.topics, (partition, topic) => ({
        partition,
        errorCode: cluster.controller.find(topic, partition)
          ? errorCode
          : ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION,
      })),
    };
  },
);

export const addOffsetsToTxn = handler(AddOffsetsToTxn, 3, async (request, { id, cluster }, version) => ({
  errorCode: forClient(
    await cluster.transactions.on(id)?.addPartitions(request, [OFFSETS_PARTITION]),
    version >= 2,
  ),
}));

export const endTxn = handler(EndTxn, 3, async (request, { id, cluster }, version) => ({
  errorCode: forClient(await cluster.transactions.on(id)?.end(request, request.commit), version >= 2),
}));

export const describeTransactions = handler(
  DescribeTransactions,
  0,
  ({ transactionalIds }, { id, cluster }) => ({
    transactions: transactionalIds.map((transactionalId) => {
      const coordinator = cluster.transactions.on(id);
      if (!coordinator) return { transactionalId, errorCode: NOT_COORDINATOR };
      const transaction = coordinator.describe(transactionalId);
      if (!transaction) return { transactionalId, errorCode: ERROR_CODES.TRANSACTIONAL_ID_NOT_FOUND };
      const topics = byTopic(transaction.partitions, ({ partition }) => partition);
      const { timeoutMs: transactionTimeoutMs, startedAt: transactionStartTimeMs } = transaction;
      return { ...transaction, transactionalId, transactionTimeoutMs, transactionStartTimeMs, topics };
    }),
  }),
);
