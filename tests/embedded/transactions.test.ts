import { describe, expect, test } from 'vitest';
import { AddOffsetsToTxn } from '@/server/wire/generated/add-offsets-to-txn';
import { DescribeProducers } from '@/server/wire/generated/describe-producers';
import { DescribeTransactions } from '@/server/wire/generated/describe-transactions';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { OffsetCommit } from '@/server/wire/generated/offset-commit';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { TxnOffsetCommit } from '@/server/wire/generated/txn-offset-commit';
import { openRig, outcome } from './rig';

async function begun(k, { id = 'tx', timeoutMs, partitions = [0] } = {}) {
  const producer = await k.init(id, timeoutMs);
  await k.add(producer, partitions);
  for (const partition of partitions) await k.produce(producer, 0, { value: id, partition });
  return producer;
}

const described = async (k) =>
  (await k.toTransactions(DescribeTransactions, 0, { transactionalIds: ['tx'] })).transactions[0];

test.each([1, 2, 3])(
  'a transaction over three partitions survives the death of broker %i',
  async (broker) => {
    const k = await openRig({ partitions: 3 });
    const producer = await begun(k, { partitions: [0, 1, 2] });
    await k.failOver(broker);
    expect([await k.produce(producer, 1, { value: 'more' }), await k.ends(1)]).toEqual([
      '@1',
      'hw 1 lso 0 aborted -',
    ]);
    expect(await k.end(producer, true)).toBe('ok');
    const logs = await Promise.all([0, 1, 2].map((partition) => k.read({ partition, isolationLevel: 1 })));
    expect(logs).toEqual([
      ['tx', 'more', 'commit'],
      ['tx', 'commit'],
      ['tx', 'commit'],
    ]);
  },
);

test('the coordinator moves with its partition, and other brokers refuse', async () => {
  const k = await openRig();
  const producer = await begun(k);
  expect(outcome((await k.call(3, EndTxn, 1, producer)).errorCode)).toBe('NOT_COORDINATOR');
  await k.control.kill(2);
  expect(await k.coordinator(1)).toBe(2);
  await k.clock.advance(300);
  expect([await k.coordinator(1), (await described(k)).state]).toEqual([3, 'Ongoing']);
});

test('a commit holds readers back until its marker is replicated, and the next transaction must wait', async () => {
  const k = await openRig();
  const producer = await begun(k);
  const release = k.control.holdReplication(1, [3]);
  expect([await k.end(producer, true), await k.ends()]).toEqual(['ok', 'hw 1 lso 0 aborted -']);
  expect([
    await k.add(producer),
    await k.end(producer, true),
    await k.end(producer, false),
    await k.produce(producer, 1),
  ]).toEqual([
    'CONCURRENT_TRANSACTIONS',
    'CONCURRENT_TRANSACTIONS',
    'INVALID_TXN_STATE',
    'NOT_ENOUGH_REPLICAS',
  ]);
  const markers = k.session.awaitMarkers('tx').then(() => k.events.at(-1));
  await k.clock.advance(1);
  release();
  expect(await markers).toMatchObject({ type: 'watermarks', high: 2, lastStable: 2 });
});

test('a marker that dies with its leader is written again', async () => {
  const k = await openRig();
  const producer = await begun(k);
  k.control.holdReplication(1, [2, 3]);
  await k.end(producer, false);
  await k.failOver(1);
  expect(k.events.filter(({ type }) => type === 'marker' || type === 'truncated')).toMatchObject([
    { type: 'marker', offset: 1, commit: false },
    { type: 'truncated', offset: 1 },
    { type: 'marker', offset: 1, commit: false },
  ]);
  expect(await k.ends()).toBe('hw 2 lso 2 aborted 0');
});

test('a new coordinator finishes a commit that the old one had decided', async () => {
  const k = await openRig({ 'replication.factor': 1 });
  const producer = await begun(k);
  await k.control.stop(1);
  expect(await k.end(producer, true)).toBe('ok');
  await k.session.awaitMarkers('tx');
  await k.failOver(2);
  expect((await described(k)).state).toBe('PrepareCommit');
  await k.session.heal();
  await k.session.settle();
  expect([await k.read({ isolationLevel: 1 }), (await described(k)).state]).toEqual([
    ['tx', 'commit'],
    'CompleteCommit',
  ]);
});

test('with one broker left the coordinator refuses, and catches up on a time-out later', async () => {
  const k = await openRig({ 'min.insync.replicas': 1 });
  const producer = await begun(k, { timeoutMs: 1000 });
  await k.control.stop(2);
  await k.control.stop(3);
  expect([await k.end(producer, true), outcome((await k.init('other')).errorCode)]).toEqual(
    Array(2).fill('COORDINATOR_NOT_AVAILABLE'),
  );
  await k.clock.advance(5000);
  expect(await k.ends()).toBe('hw 1 lso 0 aborted -');
  await k.control.start(2);
  expect(await k.ends()).toBe('hw 2 lso 2 aborted 0');
});

test('a transaction times out from its first partition on, and its producer is fenced', async () => {
  const k = await openRig({ partitions: 2 });
  const producer = await begun(k, { timeoutMs: 1000 });
  await k.clock.advance(999);
  expect([await k.add(producer, [1]), await k.ends()]).toEqual(['ok', 'hw 1 lso 0 aborted -']);
  await k.clock.advance(1);
  expect([await k.ends(), await k.ends(1)]).toEqual(['hw 2 lso 2 aborted 0', 'hw 1 lso 1 aborted -']);
  expect(await k.end(producer, true)).toBe('INVALID_PRODUCER_EPOCH');
  expect(outcome((await k.toTransactions(EndTxn, 2, producer)).errorCode)).toBe('PRODUCER_FENCED');
});

test('an abandoned transaction is aborted as a successor would', async () => {
  const k = await openRig();
  const { producerId } = await begun(k);
  await k.session.abortAbandoned('tx');
  await k.session.settle();
  const { topics } = await k.call(3, DescribeProducers, 0, { topics: [{ name: k.topic, partitions: [0] }] });
  expect(topics[0].partitions[0].producers).toMatchObject([
    { producerId, producerEpoch: 1, lastSequence: -1, currentTxnStartOffset: -1 },
  ]);
  expect(await described(k)).toMatchObject({ state: 'Empty', producerEpoch: 2 });
});

test('aborted transactions are listed in the order of their markers, from the offset that is read', async () => {
  const k = await openRig();
  const [first, second] = [await begun(k, { id: 'a' }), await begun(k, { id: 'b' })];
  await k.end(second, false);
  expect(await k.ends()).toBe('hw 3 lso 0 aborted -');
  await k.end(first, false);
  expect(await k.ends()).toBe('hw 4 lso 4 aborted 1+0');
  const abortedIn = async (how) => (await k.fetch({ isolationLevel: 1, ...how })).abortedTransactions;
  expect(await abortedIn({ fetchOffset: 3 })).toEqual([{ producerId: first.producerId, firstOffset: 0 }]);
  // Kafka looks as far as the next entry of its index, and so small a log has none.
  expect(await abortedIn({ maxBytes: 1 })).toMatchObject([{ firstOffset: 1 }, { firstOffset: 0 }]);
  expect(await abortedIn({ isolationLevel: 0 })).toBeNull();
});

test('one unknown partition keeps all from being added', async () => {
  const k = await openRig();
  const producer = await k.init('tx');
  expect(await k.add(producer, [0, 9])).toBe('OPERATION_NOT_ATTEMPTED UNKNOWN_TOPIC_OR_PARTITION');
  expect(await k.produce(producer, 0)).toBe('INVALID_TXN_STATE');
});

test('a producer that bumps its own epoch may ask twice, but not from further back', async () => {
  const k = await openRig();
  const producer = { ...(await k.init('tx')), transactionTimeoutMs: 1000 };
  const answers = [];
  for (const producerEpoch of [0, 0, 1, 0]) {
    const answer = await k.toTransactions(InitProducerId, 4, { ...producer, producerEpoch });
    answers.push(answer.errorCode ? outcome(answer.errorCode) : answer.producerEpoch);
  }
  expect(answers).toEqual([1, 1, 2, 'PRODUCER_FENCED']);
});

test("the coordinator's state outlives the compaction of its log", async () => {
  const k = await openRig();
  const producer = await begun(k);
  for (let round = 0; round < 1100; round++) await k.session.abortAbandoned('other');
  await k.failOver(2);
  expect([await k.end(producer, true), (await k.init('other')).producerEpoch]).toEqual(['ok', 1100]);
});

describe('offsets in a transaction', () => {
  async function withOffsets() {
    const k = await openRig();
    const producer = await k.init('tx');
    const groupId = k.session.names.group;
    const commit = async (api, version, offset) => {
      const topics = [{ name: k.topic, partitions: [{ partition: 0, offset }] }];
      return outcome(
        (await k.toGroups(api, version, { ...producer, groupId, topics })).topics[0].partitions[0].errorCode,
      );
    };
    const add = () => k.toTransactions(AddOffsetsToTxn, 1, { ...producer, groupId });
    const committed = async (requireStable = false) => {
      const body = { groupId, requireStable, topics: [{ name: k.topic, partitions: [0] }] };
      const [{ offset, errorCode }] = (await k.toGroups(OffsetFetch, 7, body)).topics[0].partitions;
      return errorCode ? outcome(errorCode) : offset;
    };
    return { k, producer, commit, add, committed };
  }

  test('wait for the commit, also across a failover', async () => {
    const { k, producer, commit, add, committed } = await withOffsets();
    expect(await commit(TxnOffsetCommit, 1, 5)).toBe('INVALID_TXN_STATE');
    await add();
    await commit(TxnOffsetCommit, 1, 5);
    await k.failOver(3);
    expect([await committed(), await committed(true)]).toEqual([-1, 'UNSTABLE_OFFSET_COMMIT']);
    await k.end(producer, true);
    expect(await committed(true)).toBe(5);
    expect(k.events.filter(({ type }) => type === 'group-offset')).toEqual([
      { type: 'group-offset', partition: 0, offset: 5 },
    ]);
  });

  test('do not undo a plain commit that came later', async () => {
    const { k, producer, commit, add, committed } = await withOffsets();
    await add();
    await commit(TxnOffsetCommit, 1, 5);
    await commit(OffsetCommit, 5, 3);
    await k.end(producer, true);
    expect(await committed(true)).toBe(3);
  });

  test("are dropped with a zombie's transaction", async () => {
    const { k, commit, add, committed } = await withOffsets();
    await add();
    await commit(TxnOffsetCommit, 1, 5);
    await k.init('tx');
    expect([await commit(TxnOffsetCommit, 1, 6), await committed(true)]).toEqual([
      'INVALID_PRODUCER_EPOCH',
      -1,
    ]);
  });
});
