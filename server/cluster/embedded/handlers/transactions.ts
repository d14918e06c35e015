import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { AddOffsetsToTxn } from '@/server/wire/generated/add-offsets-to-txn';
import { AddPartitionsToTxn } from '@/server/wire/generated/add-partitions-to-txn';
import { DescribeTransactions } from '@/server/wire/generated/describe-transactions';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { ListTransactions } from '@/server/wire/generated/list-transactions';
import { byTopic, flatPartitions, mapPartitions, type Topics } from '@/server/wire/topics';
import { type Claim, OFFSETS_PARTITION, type PartitionName } from '../coordinators/transaction';
import { compilePattern } from '../patterns';
import { SETTINGS } from '../settings';
import { type Broker, handler } from './handler';

const { NOT_COORDINATOR } = ERROR_CODES;
const KNOWN_STATE = /^(Empty|Ongoing|Dead|PrepareEpochFence|(Prepare|Complete)(Commit|Abort))$/;

/** `errorCode` is undefined on a broker that is not the coordinator. Old versions know fencing by an older code. */
function forClient(errorCode: number | undefined, knowsFenced: boolean): number {
  const isTooNew = errorCode === ERROR_CODES.PRODUCER_FENCED && !knowsFenced;
  return isTooNew ? ERROR_CODES.INVALID_PRODUCER_EPOCH : (errorCode ?? NOT_COORDINATOR);
}

/** InitProducerId (KIP-98): a producer raises its own epoch from version 3 (KIP-360), PRODUCER_FENCED from 4 (KIP-588). */
export const initProducerId = handler(InitProducerId, 5, async (request, { id, cluster }, { version }) => {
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

/** AddPartitionsToTxn (KIP-98), which only the classic protocol needs. From version 4 it takes many, as brokers send them (KIP-890). */
export const addPartitionsToTxn = handler(AddPartitionsToTxn, 5, async (request, broker, { version }) => {
  if (version < 4) return { topics: await addPartitions({ ...request, verifyOnly: false }, broker, version) };
  const results = request.transactions.map(async (one) => ({
    transactionalId: one.transactionalId,
    topics: await addPartitions(one, broker, version),
  }));
  return { resultsByTransaction: await Promise.all(results) };
});

async function addPartitions(
  request: Claim & { topics: Topics<number>; verifyOnly: boolean },
  { id, cluster }: Broker,
  version: number,
): Promise<Topics<{ partition: number; errorCode: number }>> {
  const coordinator = cluster.transactions.on(id);
  const exists = ({ topic, partition }: PartitionName): boolean =>
    cluster.controller.find(topic, partition) !== undefined;
  const names = flatPartitions(request.topics, (partition, topic) => ({ topic, partition }));
  const isSound = names.every(exists);
  const added = isSound && !request.verifyOnly ? await coordinator?.addPartitions(request, names) : undefined;
  const errorOf = (name: PartitionName): number => {
    if (!isSound)
      return exists(name) ? ERROR_CODES.OPERATION_NOT_ATTEMPTED : ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION;
    return forClient(added ?? coordinator?.verify(request, name), version >= 2);
  };
  return mapPartitions(request.topics, (partition, topic) => ({
    partition,
    errorCode: errorOf({ topic, partition }),
  }));
}

/** AddOffsetsToTxn (KIP-98), which only the classic protocol needs. */
export const addOffsetsToTxn = handler(AddOffsetsToTxn, 4, async (request, { id, cluster }, { version }) => ({
  errorCode: forClient(
    await cluster.transactions.on(id)?.addPartitions(request, [OFFSETS_PARTITION]),
    version >= 2,
  ),
}));

/** EndTxn (KIP-98): PRODUCER_FENCED from version 2 (KIP-588), transaction protocol 2 from 5 (KIP-890). */
export const endTxn = handler(EndTxn, 5, async (request, { id, cluster }, { version }) => {
  const coordinator = cluster.transactions.on(id);
  if (version >= 5)
    return (await coordinator?.endAndBump(request, request.commit)) ?? { errorCode: NOT_COORDINATOR };
  return { errorCode: forClient(await coordinator?.end(request, request.commit), version >= 2) };
});

/** DescribeTransactions (KIP-664). */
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

/** ListTransactions (KIP-664): by duration from version 1 (KIP-994), by pattern from 2 (KIP-1152). */
export const listTransactions = handler(ListTransactions, 2, (request, { id, cluster }) => {
  const { stateFilters, producerIdFilters, durationFilter, transactionalIdPattern } = request;
  const matches = transactionalIdPattern ? compilePattern(transactionalIdPattern) : () => true;
  if (!matches) return { errorCode: ERROR_CODES.INVALID_REGULAR_EXPRESSION };
  const listed = (cluster.transactions.on(id)?.list() ?? []).filter(
    ([transactionalId, { state, producerId, startedAt }]) =>
      (stateFilters.length === 0 || stateFilters.includes(state)) &&
      (producerIdFilters.length === 0 || producerIdFilters.includes(producerId)) &&
      (durationFilter < 0 || cluster.clock.now() - startedAt > durationFilter) &&
      matches(transactionalId),
  );
  return {
    unknownStateFilters: stateFilters.filter((state) => !KNOWN_STATE.test(state)),
    transactions: listed.map(([transactionalId, { producerId, state }]) => ({
      transactionalId,
      producerId,
      state,
    })),
  };
});
