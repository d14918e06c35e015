import { expect, test } from 'vitest';
import { openRig, outcome, recordedAnswers } from './rig';

async function inTurn(items, ask) {
  const answers = [];
  for (const item of items) answers.push(await ask(item));
  return answers;
}

async function sequences(k, list, how) {
  const producer = await k.init();
  return inTurn(list, (sequence) => k.produce(producer, sequence, how));
}

/** A transaction with one record in it. */
async function begun(k) {
  const producer = await k.init('tx');
  await k.add(producer);
  return { producer, first: await k.produce(producer, 0) };
}

const CASES = {
  'same batch twice': (k) => sequences(k, [0, 1, 1, 2]),
  'same sequence, other payload': async (k) => {
    const producer = await k.init();
    return [...(await inTurn(['a', 'b'], (value) => k.produce(producer, 0, { value }))), await k.ends()];
  },
  'same first sequence, other length': async (k) => {
    const producer = await k.init();
    return inTurn([2, 1, 3, 2], (count) => k.produce(producer, 0, { count }));
  },
  'window of five batches': (k) => sequences(k, [0, 1, 2, 3, 4, 5, 1, 0]),
  gap: (k) => sequences(k, [0, 2, 1, 2]),
  'new producer starts at 7': (k) => sequences(k, [7, 8, 0]),
  'new producer starts at 7, log not empty': async (k) => [
    await k.send('x'),
    ...(await sequences(k, [7, 8, 0])),
  ],
  epochs: async (k) => {
    const producer = await k.init();
    const attempts = ['0:0', '1:1', '1:0', '0:1', '0:0'].map((pair) => pair.split(':').map(Number));
    return inTurn(attempts, ([producerEpoch, sequence]) =>
      k.produce({ ...producer, producerEpoch }, sequence),
    );
  },
  'two producers, one sequence': async (k) => [...(await sequences(k, [0])), ...(await sequences(k, [0]))],
  'idempotent with acks 1': (k) => sequences(k, [0, 0], { acks: 1 }),
  'to a follower': async (k) => [await k.send('x', { to: 2 })],
  'acks 2': async (k) => [await k.send('x', { acks: 2 })],
  'too large': async (k) => [await k.send('x'.repeat(1_100_000))],
  'min isr above replicas': async () => {
    const k = await openRig({ 'replication.factor': 1, 'min.insync.replicas': 2 });
    return inTurn([-1, 1], (acks) => k.send('x', { acks }));
  },
  'produce without adding the partition': async (k) => [await k.produce(await k.init('tx'), 0)],
  'end without begin': async (k) => {
    const producer = await k.init('tx');
    return inTurn([true, false], (commit) => k.end(producer, commit));
  },
  'commit twice, then abort': async (k) => {
    const { producer, first } = await begun(k);
    const open = await k.ends();
    return [
      first,
      open,
      ...(await inTurn([true, true, false], (commit) => k.end(producer, commit))),
      await k.ends(),
    ];
  },
  'sequence goes on across transactions': async (k) => {
    const { producer, first } = await begun(k);
    await k.end(producer, false);
    await k.add(producer);
    const next = await inTurn([0, 1], (sequence) => k.produce(producer, sequence));
    await k.end(producer, true);
    return [first, ...next, await k.ends()];
  },
  'late write after the abort': async (k) => {
    const { producer, first } = await begun(k);
    await k.end(producer, false);
    return [first, await k.ends(), await k.produce(producer, 1)];
  },
  'second init, idle': async (k) => {
    const [old, heir] = [await k.init('tx'), await k.init('tx')];
    return [
      `${old.producerId === heir.producerId} ${old.producerEpoch} ${heir.producerEpoch}`,
      await k.add(old),
    ];
  },
  'second init, transaction open': async (k) => {
    const { producer } = await begun(k);
    const epochs = `${producer.producerEpoch} ${(await k.init('tx')).producerEpoch}`;
    return [epochs, await k.ends(), await k.produce(producer, 1), await k.end(producer, true)];
  },
  'transaction timeout too large': async (k) => [outcome((await k.init('tx', 3_600_000)).errorCode)],
  'plain idempotent write inside an open transaction': async (k) => {
    const { producer } = await begun(k);
    return [await k.produce({ ...producer, transactionalId: null }, 1)];
  },
};

test.each(recordedAnswers('wire.jsonl'))(
  'answers as Apache Kafka did: $case',
  async ({ case: name, answers }) => {
    // The recording has KafkaJS's name for error 6.
    const expected = answers.replace('NOT_LEADER_FOR_PARTITION', 'NOT_LEADER_OR_FOLLOWER');
    expect((await CASES[name](await openRig())).join(', ')).toBe(expected);
  },
);
