import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { AddPartitionsToTxn } from '@/server/wire/generated/add-partitions-to-txn';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { Produce } from '@/server/wire/generated/produce';
import { encodeBatch } from '@/server/wire/record-batch';
import type { Brokers } from '../remote/brokers';
import { committedOffsets, describeTransaction, findCoordinator } from '../remote/coordinators';
import { BROKERS } from './compose';

const LIMIT_MS = 60_000;
const ALL_REPLICAS = -1;

/**
 * Commits one transaction across all brokers. A JVM's first write loads so many classes that it can outlast a
 * scenario's request timeout, and the run would then show a retry that no fault caused.
 */
export async function warmUp(link: Brokers, name: string): Promise<void> {
  const step = <Value>(check: () => Promise<Value | false>): Promise<Value> =>
    link.until('a first transaction on the local cluster', LIMIT_MS, check);
  const assignments = BROKERS.map((leader, partition) => ({
    partition,
    replicas: [leader, ...BROKERS.filter((broker) => broker !== leader)],
  }));
  await step(async () => {
    const { topics } = await link.call('any', CreateTopics, 4, {
      topics: [{ name, assignments }],
      timeoutMs: 10_000,
    });
    return topics.every(({ errorCode }) => errorCode === 0 || errorCode === ERROR_CODES.TOPIC_ALREADY_EXISTS);
  });
  await step(() => committedOffsets(link, name));
  const coordinator = (): Promise<number> => findCoordinator(link, 'transactional id', name);
  const { producerId, producerEpoch } = await step(async () => {
    const request = { transactionalId: name, transactionTimeoutMs: LIMIT_MS };
    const answer = await link.call(await coordinator(), InitProducerId, 1, request);
    return answer.errorCode === 0 && answer;
  });
  const producer = { transactionalId: name, producerId, producerEpoch };
  await step(async () => {
    const topics = [{ name, partitions: assignments.map(({ partition }) => partition) }];
    return succeeded(await link.call(await coordinator(), AddPartitionsToTxn, 0, { ...producer, topics }));
  });
  const records = encodeBatch({
    ...producer,
    baseSequence: 0,
    transactional: true,
    timestamp: Date.now(),
    records: [{}],
  });
  const request = { transactionalId: name, acks: ALL_REPLICAS, timeoutMs: 10_000 };
  await Promise.all(
    BROKERS.map((leader, partition) => {
      const topics = [{ name, partitions: [{ partition, records }] }];
      return step(async () => succeeded(await link.call(leader, Produce, 7, { ...request, topics })));
    }),
  );
  await step(
    async () =>
      (await link.call(await coordinator(), EndTxn, 1, { ...producer, commit: true })).errorCode === 0,
  );
  await step(async () => (await describeTransaction(link, name))?.state === 'CompleteCommit');
  await step(() => link.call('any', DeleteTopics, 3, { names: [name], timeoutMs: 10_000 }));
}

function succeeded({ topics }: { topics: { partitions: { errorCode: number }[] }[] }): boolean {
  return topics.every(({ partitions }) => partitions.every(({ errorCode }) => errorCode === 0));
}
