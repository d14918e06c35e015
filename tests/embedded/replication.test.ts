import { describe, expect, test } from 'vitest';
import { ConnectionClosedError } from '@/server/wire/client';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { Metadata } from '@/server/wire/generated/metadata';
import { openRig, outcome } from './rig';

const ofType = (k, type) => k.events.filter((event) => event.type === type);

/** A write that has reached the leader's log; `answer` is null for as long as it waits. */
async function waitingWrite(k, value, how) {
  const end = await k.control.leaderEnd(0);
  const write = { answer: null };
  write.done = k
    .send(value, how)
    .catch((error) => error)
    .then((answer) => (write.answer = answer));
  await k.appended(end + 1);
  return write;
}

async function logsOfAll(k) {
  await k.session.heal();
  await k.session.settle();
  return Promise.all([1, 2, 3].map(async (from) => (await k.read({ from })).join(' ')));
}

describe('acks=all', () => {
  test('waits for a slow follower in the ISR, though min.insync.replicas is met without it', async () => {
    const k = await openRig({ 'min.insync.replicas': 2 });
    const release = k.control.holdReplication(1, [3]);
    const write = await waitingWrite(k, 1);
    await k.clock.advance(2999);
    expect(ofType(k, 'replica').map(({ broker }) => broker)).toEqual([1, 2]);
    expect([await k.read(), write.answer]).toEqual([[], null]);
    release();
    expect(await write.done).toBe('@0');
  });

  test('is answered once the slow follower has left the ISR, which it rejoins when it catches up', async () => {
    const k = await openRig();
    const release = k.control.holdReplication(1, [3]);
    const write = await waitingWrite(k, 1);
    await k.clock.advance(3000);
    expect(await write.done).toBe('@0');
    release();
    expect(ofType(k, 'leadership').map(({ isr }) => isr.join(''))).toEqual(['123', '12', '123']);
  });

  test('times out, stored, if the ISR falls below the minimum while it waits; the retry is refused', async () => {
    const k = await openRig();
    k.control.holdReplication(1, [2, 3]);
    const write = await waitingWrite(k, 1, { timeoutMs: 5500 });
    await k.clock.advance(5500);
    expect([await write.done, await k.send(2)]).toEqual(['REQUEST_TIMED_OUT', 'NOT_ENOUGH_REPLICAS']);
    expect(await logsOfAll(k)).toEqual(['1', '1', '1']);
  });

  test('fails after the append if the ISR shrinks between the high watermark and the answer', async () => {
    const k = await openRig();
    const release = k.control.holdReplication(1, [2, 3]);
    const write = await waitingWrite(k, 1);
    release();
    await Promise.all([k.control.stop(2), k.control.stop(3)]);
    expect([await write.done, await k.read()]).toEqual(['NOT_ENOUGH_REPLICAS_AFTER_APPEND', ['1']]);
  });

  test('waits for a killed follower until the controller misses it', async () => {
    const k = await openRig();
    await k.control.kill(3);
    const write = await waitingWrite(k, 1);
    await k.clock.advance(299);
    expect([await k.read(), write.answer]).toEqual([[], null]);
    await k.clock.advance(1);
    expect(await write.done).toBe('@0');
  });

  test('is never acknowledged by a leader that dies before its followers have the write', async () => {
    const k = await openRig();
    k.control.holdReplication(1, [2, 3]);
    const write = await waitingWrite(k, 1);
    await k.failOver(1);
    expect(await write.done).toBeInstanceOf(ConnectionClosedError);
  });
});

test('an idle partition keeps a held follower in its ISR', async () => {
  const k = await openRig();
  k.control.holdReplication(1, [2]);
  await k.clock.advance(60_000);
  expect((await k.control.partition(0)).isr).toEqual([1, 2, 3]);
});

test('overlapping holds end with the last of them', async () => {
  const k = await openRig();
  const releases = [k.control.holdReplication(1, [2, 3]), k.control.holdReplication(1, [3])];
  for (const release of releases) release();
  expect(ofType(k, 'replication-held').map(({ followers }) => followers)).toEqual([[2, 3], [2, 3], [3], []]);
});

test('below the minimum ISR, acks=1 is taken but stays above the high watermark', async () => {
  const k = await openRig();
  await k.control.stop(2);
  await k.control.stop(3);
  expect([await k.send(1), await k.send(2, { acks: 1 }), await k.read()]).toEqual([
    'NOT_ENOUGH_REPLICAS',
    '@0',
    [],
  ]);
  await k.control.start(2);
  expect(await k.read()).toEqual(['2']);
});

test('an acks=1 write dies with its leader, which cuts it off when it returns', async () => {
  const k = await openRig();
  await k.send(1);
  k.events.length = 0;
  k.control.holdReplication(1, [2, 3]);
  expect(await k.send(2, { acks: 1 })).toBe('@1');
  await k.failOver(1);
  expect(await k.send(3)).toBe('@1');
  expect(await logsOfAll(k)).toEqual(['1 3', '1 3', '1 3']);
  expect(k.events.slice(0, -5)).toMatchObject([
    { type: 'replication-held', leader: 1, followers: [2, 3] },
    { type: 'batch', topic: 'input', partition: 0, offset: 1, messages: [2] },
    { type: 'replica', broker: 1, end: 2, cut: false },
    { type: 'broker', broker: 1, state: 'killed' },
    { type: 'leadership', leader: 2, isr: [2, 3], replicas: [1, 2, 3] },
    { type: 'truncated', offset: 1 },
    { type: 'batch', offset: 1, messages: [3] },
    { type: 'replica', broker: 2, end: 2 },
    { type: 'replica', broker: 3, end: 2 },
    { type: 'watermarks', high: 2, lastStable: 2 },
  ]);
  expect(k.events.slice(-4)).toMatchObject([
    { type: 'broker', broker: 1, state: 'running' },
    { type: 'replica', broker: 1, end: 1, cut: true },
    { type: 'replica', broker: 1, end: 2, cut: false },
    { type: 'leadership', leader: 2, isr: [2, 3, 1] },
  ]);
});

test('the order of the replicas picks the leader, not the length of their logs', async () => {
  const k = await openRig();
  k.control.holdReplication(1, [2]);
  await k.send(1, { acks: 1 });
  await k.failOver(1);
  expect([await k.leader(), await logsOfAll(k)]).toEqual([2, ['', '', '']]);
});

test('a new leader deduplicates what it had copied, and takes anew what it had not', async () => {
  const k = await openRig();
  const producer = await k.init();
  await k.produce(producer, 0, { value: 1 });
  k.control.holdReplication(1, [2, 3]);
  await k.produce(producer, 1, { value: 'lost', acks: 1 });
  await k.failOver(1);
  expect([await k.produce(producer, 0), await k.produce(producer, 1, { value: 2 })]).toEqual(['@0', '@1']);
  expect(await logsOfAll(k)).toEqual(['1 2', '1 2', '1 2']);
});

test('a replica forgets the sequences that it has cut off', async () => {
  const k = await openRig({ 'replication.factor': 2, 'min.insync.replicas': 1 });
  const producer = await k.init();
  await k.produce(producer, 0, { value: 1 });
  k.control.holdReplication(1, [2]);
  await k.produce(producer, 1, { value: 'lost', acks: 1 });
  await k.failOver(1);
  await k.session.heal();
  await k.control.stop(2);
  await k.produce(producer, 1, { value: 2 });
  expect([await k.leader(), await k.read()]).toEqual([1, ['1', '2']]);
});

test('a restarted broker remembers only the newest batch of a producer', async () => {
  const k = await openRig({ 'replication.factor': 1 });
  const producer = await k.init();
  for (const sequence of [0, 1]) await k.produce(producer, sequence);
  await k.control.stop(1);
  await k.control.start(1);
  expect([await k.produce(producer, 1), await k.produce(producer, 0)]).toEqual([
    '@1',
    'OUT_OF_ORDER_SEQUENCE_NUMBER',
  ]);
});

test('a new leader gives no latest offset until its high watermark has caught up', async () => {
  const k = await openRig();
  k.control.holdReplication(1, [3]);
  const release = k.control.holdReplication(2, [3]);
  await k.send(1, { acks: 1 });
  await k.failOver(1);
  const topics = [{ name: k.topic, partitions: [{ partition: 0, timestamp: -1 }] }];
  const latest = async () => (await k.call(2, ListOffsets, 3, { topics })).topics[0].partitions[0];
  expect(outcome((await latest()).errorCode)).toBe('LEADER_NOT_AVAILABLE');
  release();
  expect(await latest()).toMatchObject({ errorCode: 0, offset: 1 });
});

describe('when the last replica in sync dies', () => {
  async function lastOneDies(topic) {
    const k = await openRig(topic);
    await k.send(1);
    await k.control.stop(2);
    await k.send(2);
    await k.control.stop(3);
    await k.send(3, { acks: 1 });
    await k.failOver(1);
    await k.control.start(2);
    return k;
  }

  test('the partition has no leader until it returns, and loses nothing', async () => {
    const k = await lastOneDies({ 'min.insync.replicas': 1 });
    await k.control.start(3);
    await k.control.awaitElection();
    const { topics } = await k.call(2, Metadata, 6, { topics: [{ name: k.topic }] });
    expect(topics[0].partitions).toMatchObject([{ errorCode: 5, leader: -1, isr: [], offlineReplicas: [1] }]);
    expect(await logsOfAll(k)).toEqual(['1 2 3', '1 2 3', '1 2 3']);
  });

  test('an unclean election loses what was acknowledged with acks=all', async () => {
    const k = await lastOneDies({ 'min.insync.replicas': 1, 'unclean.leader.election.enable': true });
    expect([await k.leader(), await logsOfAll(k)]).toEqual([2, ['1', '1', '1']]);
  });

  test('a replica that left as the ISR fell below the minimum may lead; one that left before may not', async () => {
    const k = await lastOneDies({ 'min.insync.replicas': 2 });
    expect(await k.leader()).toBeNull();
    await k.control.start(3);
    expect([await k.leader(), await logsOfAll(k)]).toEqual([3, ['1 2', '1 2', '1 2']]);
  });
});
