import { expect, test } from 'vitest';
import { nameOf, openKafkaJs, outcomeOf } from './kafkajs-rig';
import { recordedAnswers } from './rig';

const retrying = (retries) => ({ retry: { retries, initialRetryTime: 10 } });
const idempotent = { idempotent: true };
const transactional = { ...idempotent, ...retrying(8), maxInFlightRequests: 1, transactionalId: 'tx' };

/** Sends m1, m2, … one after the other, under one key. */
function sends({ producer: options, acks = -1, count = 5, resends = 0, ...setting }) {
  return async () => {
    const k = await openKafkaJs(setting);
    const producer = await k.producer({ ...retrying(5), ...options });
    const failed = {};
    for (let number = 1; number <= count; number++) {
      const value = `m${number}`;
      const send = () => producer.send({ topic: k.topic, acks, messages: [{ key: 'k', value }] });
      const sent = resends > 0 ? send().catch(send) : send();
      await sent.catch((error) => Object.assign(failed, { [value]: nameOf(error) }));
      if (acks === 0) await paceWithoutAcks(k, number, setting.at);
    }
    return { log: await k.readBack(), failed, wire: k.wire() };
  };
}

/** With no ack to wait for, the next send must not overtake this one or fall into its cut connection. */
async function paceWithoutAcks(k, number, [cutAt]) {
  if (number !== cutAt) return k.appended(number < cutAt ? number : number - 1);
  await expect.poll(() => k.traffic.some(({ type }) => type === 'connection-closed')).toBe(true);
  await k.fetch();
}

async function begin(k, options) {
  return (await k.producer({ ...transactional, ...options })).transaction();
}

const CASES = {
  'plain: no fault': sends({}),
  'acks0: request lost': sends({ acks: 0, fault: 'drop-request', at: [3] }),
  'retries0: request lost': sends({ producer: retrying(0), fault: 'drop-request', at: [3] }),
  'retries0: ack lost': sends({ producer: retrying(0), fault: 'drop-ack', at: [3] }),
  'plain: request lost': sends({ fault: 'drop-request', at: [3] }),
  'plain: ack lost': sends({ fault: 'drop-ack', at: [3] }),
  'plain: ack lost three times': sends({ fault: 'drop-ack', at: [3, 4, 5] }),
  'plain: ack times out': sends({ fault: 'swallow-ack', at: [3] }),
  'plain: error 20 after append': sends({ fault: 20, at: [3] }),
  'idempotent: ack lost': sends({ producer: idempotent, fault: 'drop-ack', at: [3] }),
  'idempotent: request lost': sends({ producer: idempotent, fault: 'drop-request', at: [3] }),
  'idempotent: ack times out': sends({ producer: idempotent, fault: 'swallow-ack', at: [3] }),
  'idempotent: error 20 after append': sends({ producer: idempotent, fault: 20, at: [3] }),
  'idempotent: acks 1': sends({ producer: idempotent, acks: 1, count: 1 }),
  'idempotent: key, 3 partitions, ack lost': sends({
    producer: idempotent,
    partitions: 3,
    fault: 'drop-ack',
    at: [2],
  }),
  'idempotent: retries run out': sends({
    producer: { ...idempotent, ...retrying(1) },
    fault: 'drop-ack',
    at: [2, 3],
  }),
  'idempotent: retries run out, application resends': sends({
    producer: { ...idempotent, ...retrying(1) },
    resends: 1,
    fault: 'drop-ack',
    at: [2, 3],
  }),
  'idempotent: restart resends': async () => {
    const k = await openKafkaJs();
    for (const values of ['m1 m2 m3', 'm3 m4']) {
      const producer = await k.producer(idempotent);
      for (const value of values.split(' ')) await k.put(producer, value);
    }
    return { log: await k.readBack() };
  },
  'transaction: commit, abort, commit': async () => {
    const k = await openKafkaJs({ partitions: 2 });
    const producer = await k.producer(transactional);
    for (const [name, end] of Object.entries({ a: 'commit', b: 'abort', c: 'commit' })) {
      const transaction = await producer.transaction();
      for (const partition of [0, 1]) await k.put(transaction, `${name}${partition}`, partition);
      await transaction[end]();
    }
    return k.readBoth();
  },
  'transaction: open one blocks later records': async () => {
    const k = await openKafkaJs();
    const [open, plain] = [await begin(k), await k.producer()];
    await k.put(plain, 'before');
    await k.put(open, 'open');
    await k.put(plain, 'after');
    return k.readBoth();
  },
  'transaction: zombie is fenced': async () => {
    const k = await openKafkaJs();
    const zombie = await begin(k);
    await k.put(zombie, 'z1');
    const heir = await begin(k);
    await k.put(heir, 'h1');
    await heir.commit();
    return {
      send: await outcomeOf(k.put(zombie, 'z2')),
      commit: await outcomeOf(zombie.commit()),
      ...(await k.readBoth()),
    };
  },
  'transaction: times out': async () => {
    const k = await openKafkaJs();
    const transaction = await begin(k, { transactionTimeout: 1000 });
    await k.put(transaction, 't1');
    await k.session.settle();
    return { commit: await outcomeOf(transaction.commit()), ...(await k.readBoth()) };
  },
  'transaction: commit ack lost': async () => {
    const k = await openKafkaJs({ api: 'end-txn', fault: 'drop-ack', at: [1] });
    const producer = await k.producer(transactional);
    const transaction = await producer.transaction();
    await k.put(transaction, 't1');
    return {
      commit: await outcomeOf(transaction.commit()),
      abort: await transaction.abort().catch(({ message }) => message),
      next: await producer.transaction().catch(({ message }) => message),
      ...(await k.readBoth()),
    };
  },
  'transaction: produce ack lost': async () => {
    const k = await openKafkaJs({ fault: 'drop-ack', at: [2] });
    const transaction = await begin(k);
    for (const value of ['t1', 't2', 't3']) await k.put(transaction, value);
    await transaction.commit();
    return { ...(await k.readBoth()), wire: k.wire() };
  },
  'transaction: offsets follow the outcome': async () => {
    const k = await openKafkaJs();
    const [producer, admin] = [await k.producer(transactional), await k.admin()];
    const seen = [];
    for (const [offset, end] of Object.entries({ 1: 'commit', 2: 'abort', 3: 'commit' })) {
      const transaction = await producer.transaction();
      await k.put(transaction, `o${offset}`);
      const topics = [{ topic: k.topic, partitions: [{ partition: 0, offset }] }];
      await transaction.sendOffsets({ consumerGroupId: 'group', topics });
      await transaction[end]();
      seen.push((await admin.fetchOffsets({ groupId: 'group', topics: [k.topic] }))[0].partitions[0].offset);
    }
    return { seen, ...(await k.readBoth()) };
  },
};

// Sends that are not awaited, or have no key, vary with timing on Apache Kafka too.
const repeatable = recordedAnswers('clients.jsonl').filter(
  (answer) => !/concurrent|no key/.test(answer.case),
);

test.each(repeatable)('KafkaJS fares as on Apache Kafka: $case', async ({ case: name, ...recorded }) => {
  expect(await CASES[name]()).toEqual(recorded);
});
