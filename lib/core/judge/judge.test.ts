import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { CommittedReader } from './committed-reader';
import { Judge } from './judge';
import { SendOrder } from './send-order';

const MESSAGES = 8;
const ALL = Array.from({ length: MESSAGES }, (_, index) => index + 1);
const message = fc.integer({ min: 1, max: MESSAGES });
const place = {
  topic: fc.constantFrom('input', 'input', 'output'),
  partition: fc.integer({ min: 0, max: 1 }),
};
const producerId = fc.integer({ min: 0, max: 1 });

const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      type: fc.constant('batch'),
      ...place,
      producerId,
      transactional: fc.boolean(),
      messages: fc.array(message, { minLength: 1, maxLength: 3 }),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({ type: fc.constant('marker'), ...place, producerId, commit: fc.boolean() }),
  },
  { weight: 1, arbitrary: fc.record({ type: fc.constant('truncated'), ...place, keep: fc.nat(6) }) },
  {
    weight: 4,
    arbitrary: fc.record({
      type: fc.constant('told'),
      first: message,
      outcome: fc.constantFrom('success', 'error', 'aborted', 'forgotten'),
    }),
  },
  { weight: 3, arbitrary: fc.record({ type: fc.constant('booked'), message, ignored: fc.boolean() }) },
);

/** Gives the steps their offsets, and the logs that remain once every transaction has ended. */
function history(steps) {
  const logs = {};
  const events = [{ type: 'unit-begun', producer: 1, first: 1, last: MESSAGES }];
  const endOf = (log) => log.reduce((end, entry) => end + (entry.messages?.length ?? 1), 0);
  const closing = ['input', 'output'].flatMap((topic) =>
    [0, 1].flatMap((partition) =>
      [0, 1].map((id) => ({ type: 'marker', topic, partition, producerId: id, commit: false })),
    ),
  );
  const outcomes = ALL.map((first) => ({ type: 'told', first, outcome: 'error' }));
  for (const one of [...outcomes, ...steps, ...closing]) {
    if (one.type === 'told') events.push({ ...one, last: one.first, producer: 1 });
    else if (one.type === 'booked') events.push({ ...one, partition: 0, offset: 0 });
    else {
      logs[`${one.topic}${one.partition}`] ??= [];
      const log = logs[`${one.topic}${one.partition}`];
      if (one.type === 'truncated') log.splice(one.keep);
      const event = { ...one, offset: endOf(log) };
      if (one.type !== 'truncated') log.push(event);
      events.push(event);
    }
  }
  return { events, logs };
}

/** The documented definitions, word for word and with no care for speed. */
function naiveVerdict({ events, logs }) {
  const read = (name) =>
    (logs[name] ?? []).flatMap((entry, at, log) => {
      if (entry.type !== 'batch') return [];
      const end = log
        .slice(at)
        .find((later) => later.type === 'marker' && later.producerId === entry.producerId);
      return !entry.transactional || end.commit ? entry.messages : [];
    });
  const count = (list, wanted) => list.filter((one) => one === wanted).length;
  const partitions = [read('input0'), read('input1')];
  const copies = (n) => count(partitions.flat(), n);
  const outputs = (n) => count([...read('output0'), ...read('output1')], n);
  const bookings = (n) => events.filter((e) => e.type === 'booked' && e.message === n && !e.ignored).length;
  const told = (n) => events.findLast((e) => e.type === 'told' && e.first === n)?.outcome;
  const success = (n) => told(n) === 'success' || told(n) === 'forgotten';
  return {
    log: {
      lost: ALL.filter((n) => success(n) && !copies(n)),
      duplicated: ALL.filter((n) => copies(n) > 1),
      reordered: ALL.filter((n) =>
        partitions.some((log) => log.includes(n) && log.slice(0, log.indexOf(n)).some((m) => m > n)),
      ),
      failed: ALL.filter((n) => told(n) === 'error' && !copies(n)),
      writtenDespiteError: ALL.filter((n) => ['error', 'aborted'].includes(told(n)) && copies(n)),
      aborted: ALL.filter((n) => told(n) === 'aborted' && !copies(n)),
    },
    output: {
      lost: ALL.filter((n) => (success(n) || copies(n)) && !outputs(n)),
      duplicated: ALL.filter((n) => outputs(n) > 1),
      phantom: ALL.filter((n) => outputs(n) && !copies(n)),
    },
    ledger: {
      deadLettered: [],
      lost: ALL.filter((n) => (success(n) || copies(n)) && !bookings(n)),
      duplicated: ALL.filter((n) => bookings(n) > 1),
      phantom: ALL.filter((n) => bookings(n) && !copies(n)),
    },
  };
}

function judgeOf(events, written = { consumer: { output: true } }) {
  const judge = new Judge({
    type: 'started',
    scenario: parseScenario(written),
    environment: { client: 'kafkajs 2.2.4' },
    stream: false,
    t: 0,
  });
  for (const event of events) judge.add({ ...event, t: 0 });
  return judge;
}

const seeded = { seed: 20_261_225, numRuns: 1500 };
const steps = fc.array(step, { maxLength: 40, size: 'max' });

describe('for any history', () => {
  test('the verdict is that of a naive model', () => {
    const seen = new Set();
    fc.assert(
      fc.property(steps, (some) => {
        const made = history(some);
        const verdict = judgeOf([...made.events, { type: 'settled' }]).verdict();
        expect(verdict).toEqual(naiveVerdict(made));
        for (const [part, lists] of Object.entries(verdict)) {
          for (const [list, messages] of Object.entries(lists))
            if (messages.length > 0) seen.add(`${part}.${list}`);
        }
      }),
      seeded,
    );
    expect(seen.size).toBe(12);
  });

  test('at any point the counters agree with the lists', () => {
    fc.assert(
      fc.property(steps, fc.nat(60), (some, length) => {
        const judge = judgeOf([...history(some).events, { type: 'settled' }].slice(0, length));
        const lengths = (lists) =>
          Object.fromEntries(Object.entries(lists).map(([list, { length }]) => [list, length]));
        const { log, output, ledger } = judge.verdict();
        expect(judge.counters()).toMatchObject({
          ...lengths(log),
          output: lengths(output),
          ledger: lengths(ledger),
        });
      }),
      seeded,
    );
  });
});

describe('while the run goes on', () => {
  const begun = { type: 'unit-begun', producer: 1, first: 1, last: 1 };
  const batch = { partition: 0, producerId: -1, messages: [1], attempt: 1 };
  const request = {
    type: 'request',
    api: 'produce',
    request: 1,
    producer: 1,
    connection: 1,
    messages: [1],
    batches: [batch],
  };
  const told = { type: 'told', producer: 1, first: 1, last: 1, outcome: 'success' };

  test('a message that is still on its way is not lost', () => {
    expect(judgeOf([begun, told, { ...request, acks: 0 }], {}).counters().lost).toBe(0);
  });

  test('one that the proxy dropped is', () => {
    const dropped = { type: 'dropped', request: 1, leg: 'request' };
    expect(judgeOf([begun, told, { ...request, acks: 0 }, dropped], {}).counters().lost).toBe(1);
  });

  test('a retry that no fault caused is a warning', () => {
    const retry = { ...request, request: 2, batches: [{ ...batch, attempt: 2 }] };
    expect(judgeOf([begun, request, retry], {}).warnings()).toMatchObject([
      { code: 'unexplained-retry', messages: [1] },
    ]);
  });
});

describe('events that cannot all be true give no verdict', () => {
  const begun = { type: 'unit-begun', producer: 1, first: 1, last: 1 };
  const batch = { type: 'batch', topic: 'input', partition: 0, offset: 0, producerId: -1, messages: [1] };
  const request = { type: 'request', api: 'produce', request: 1, messages: [1], batches: [batch] };

  test.each([
    ['message 1 has no outcome', [begun, { type: 'settled' }]],
    ['a gap or an overlap', [begun, batch, batch]],
    ['no output topic', [begun, { ...batch, topic: 'output' }]],
    ['never reached a broker', [begun, request, { type: 'answered', request: 1, partitions: [] }]],
    ['not in the plan', [{ type: 'fault-fired', fault: 0, kind: 'lose-ack', messages: [1] }]],
  ])('%s', (contradiction, events) => {
    expect(() => judgeOf(events, {})).toThrow(contradiction);
  });
});

test('an open transaction hangs only if its marker was cut off', () => {
  const log = new CommittedReader(() => {}, new SendOrder(undefined));
  const batch = (offset) => ({ type: 'batch', offset, producerId: 0, transactional: true, messages: [1] });
  log.append(batch(0));
  log.append(batch(1));
  log.truncate(1);
  expect(log.hangsAt).toBeUndefined();
  const marker = { type: 'marker', offset: 1, producerId: 0, commit: true };
  log.append(marker);
  log.truncate(1);
  expect(log.hangsAt).toEqual(batch(0));
  log.append(marker);
  log.append(batch(2));
  expect(log.hangsAt).toBeUndefined();
});
