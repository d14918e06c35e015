import { describe, expect, test } from 'vitest';
import { onClient } from '@/lib/core/scenario/client-rules';
import { parseScenario } from '@/lib/core/scenario/parse';
import { range } from '@/lib/range';
import { simulate } from '@/server/simulation/simulate';
import { CLEAN_LEDGER, CLEAN_OUTPUT, play, start } from './support/run';

const BACKLOG = { start: 'after-producer' };
const SPREAD = { topic: { partitions: 3 }, application: { keys: 0 } };
const at = (kind, message, options = {}) => ({ kind, message, ...options });
const takeoverMs = ({ of }) => of('member-assigned').at(-1).t - of('consumer-crashed')[0].t;

describe('the session of a silent member', () => {
  const dies = { consumer: {}, faults: [at('crash-consumer', 4, { when: 'before-commit' })] };

  test('is waited out on the simulated clock, for as long as the client asks', async () => {
    const usual = await play(dies);
    const long = await play({ ...dies, consumer: { 'session.timeout.ms': 50_000 } });
    expect([usual.sessionsEnded, long.sessionsEnded]).toEqual([undefined, undefined]);
    expect([usual, long].map((run) => Math.round(takeoverMs(run) / 1000))).toEqual([30, 50]);
  });

  test('is ended on the real clock, and the result says so', async () => {
    const { sessionsEnded, of, verdict } = await play(dies, { clock: 'real' });
    expect([sessionsEnded, verdict.ledger.duplicated]).toEqual([1, [4]]);
    expect(of('session-ended')).toMatchObject([{ consumer: 1, timeoutMs: 30_000 }]);
  });

  test('lasts half a second in a scenario that asks nothing about the group', async () => {
    const run = await play({ consumer: {}, faults: [at('crash-consumer', 4)] });
    expect([Math.round(takeoverMs(run) / 100), run.sessionsEnded]).toEqual([5, 1]);
  });

  test.each([
    ['simulated', 500, []],
    ['simulated', 200_000, [4]],
    ['real', 1600, [4]],
  ])('is never ended in a pause with a time: %s, %d ms', async (clock, ms, duplicated) => {
    const consumer = { ...BACKLOG, 'session.timeout.ms': 1000 };
    const { verdict, sessionsEnded, of } = await play(
      { consumer, faults: [at('pause-consumer', 4, { ms })] },
      { clock },
    );
    expect([verdict.ledger, sessionsEnded]).toEqual([{ ...CLEAN_LEDGER, duplicated }, undefined]);
    expect(of('consumer-woke')[0].t - of('consumer-frozen')[0].t).toBeGreaterThan(ms - 5);
    expect(of('consumer-started')).toHaveLength(1);
  });

  test('is not taken for alive while it has yet to learn that it was thrown out', async () => {
    const consumer = { ...BACKLOG, commit: 'auto' };
    const { verdict } = await play({ consumer, faults: [at('pause-consumer', 10, { ms: 40_000 })] });
    expect(verdict.ledger.duplicated).toEqual(range(1, 10));
  });
});

describe('the wire shows', () => {
  test('eight members with a partition each, before the first message is sent', async () => {
    const written = {
      topic: { partitions: 8 },
      application: { keys: 0, messages: 16 },
      consumer: { members: 8 },
    };
    const { of, verdict } = await play(written);
    const last = of('member-assigned').slice(-8);
    expect(last.flatMap(({ partitions }) => partitions).sort()).toEqual(range(0, 7));
    expect(new Set(last.map(({ generation }) => generation)).size).toBe(1);
    expect(last.at(-1).t).toBeLessThan(of('unit-begun')[0].t);
    expect([new Set(of('booked').map(({ consumer }) => consumer)).size, verdict.ledger]).toEqual([
      8,
      CLEAN_LEDGER,
    ]);
  });

  test('that a woken member is refused, and that it wakes only once its heir has caught up', async () => {
    const { of } = await play({ consumer: BACKLOG, faults: [at('pause-consumer', 4)] });
    const bookings = of('booked').map(({ consumer, message }) => `${consumer}:${message}`);
    expect(bookings.join(' ')).toBe('1:1 1:2 1:3 2:4 2:5 2:6 2:7 2:8 2:9 2:10 1:4');
    const late = of('commit-sent').at(-1);
    expect(late).toMatchObject({
      consumer: 1,
      generation: 1,
      messages: [4],
      offsets: [{ partition: 0, offset: 4 }],
    });
    expect(of('commit-ended').at(-1)).toMatchObject({ commit: late.commit, answer: 'UNKNOWN_MEMBER_ID' });
  });

  test.each([
    ['before-commit', {}, [4]],
    ['after-commit', { answer: null }, []],
  ])('that a crash %s meets the EndTxn of a transaction', async (when, outcome, duplicated) => {
    const { of, verdict } = await play({
      consumer: { commit: 'transaction' },
      faults: [at('crash-consumer', 4, { when })],
    });
    const [{ commit }] = of('fault-fired');
    expect(of('commit-sent')[commit - 1]).toMatchObject({ api: 'end-txn', messages: [4] });
    expect(of('commit-ended').find((ended) => ended.commit === commit)).toEqual({
      type: 'commit-ended',
      t: expect.any(Number),
      commit,
      ...outcome,
    });
    expect([verdict.output, verdict.ledger.duplicated]).toEqual([CLEAN_OUTPUT, duplicated]);
  });

  test('that a successor has the place, and so the transactional id, of the one it follows', async () => {
    const faults = [at('crash-consumer', 2), at('remove-consumer', 4, { ms: 100 })];
    const { of, verdict } = await play({
      ...SPREAD,
      consumer: { members: 2, commit: 'transaction' },
      faults,
    });
    expect(of('consumer-started').map(({ member }) => member <= 2)).toEqual([true, true, true, true]);
    expect(verdict.output).toEqual(CLEAN_OUTPUT);
  });
});

describe('a slow KafkaJS handler', () => {
  const slow = { consumer: BACKLOG, faults: [at('slow-booking', 1, { ms: 600_000 })] };

  test('stays a member while some broker leads none of its partitions, whose fetcher sends the heartbeats', async () => {
    const { verdict, durationMs, of } = await play(slow);
    expect([verdict.ledger, of('member-refused')]).toEqual([CLEAN_LEDGER, []]);
    expect(durationMs).toBeGreaterThan(600_000);
  });

  test('is thrown out if every broker leads one', async () => {
    const { verdict, of } = await play({ ...slow, ...SPREAD });
    expect(verdict.ledger.duplicated).toContain(1);
    expect(of('commit-thrown')[0]).toMatchObject({ message: 1, error: 'UNKNOWN_MEMBER_ID' });
  });

  test('that is thrown out at every record gets a verdict, and a warning that it would never end', async () => {
    const { codes, verdict } = await play({
      ...SPREAD,
      consumer: { ...BACKLOG, bookingMs: 3000, 'session.timeout.ms': 1000 },
    });
    expect([codes, verdict.ledger.lost, verdict.ledger.duplicated.length > 0]).toEqual([
      ['consumer-stuck'],
      [],
      true,
    ]);
  });
});

describe('a crash with a worker pool', () => {
  const faults = [at('slow-booking', 1, { ms: 5000 }), at('crash-consumer', 4)];
  test.each([
    ['after', { lost: [1], duplicated: [4] }],
    ['batch', { duplicated: [2, 3, 4] }],
  ])('and commit: %s', async (commit, ledger) => {
    const { verdict } = await play({ consumer: { ...BACKLOG, workers: 2, bookingMs: 100, commit }, faults });
    expect(verdict.ledger).toEqual({ ...CLEAN_LEDGER, ...ledger });
  });
});

test('with latest, a crash before the first commit loses all that came meanwhile', async () => {
  const crashAt = (message) =>
    play({ consumer: { 'auto.offset.reset': 'latest' }, faults: [at('crash-consumer', message)] });
  expect((await crashAt(1)).verdict.ledger).toEqual({ ...CLEAN_LEDGER, lost: range(2, 10) });
  expect((await crashAt(2)).verdict.ledger).toEqual({ ...CLEAN_LEDGER, duplicated: [2] });
});

test('a run waits for a successor that has not started when the producer is done', async () => {
  const faults = [at('remove-consumer', 2, { ms: 200_000 })];
  const { verdict, of } = await play({ application: { intervalMs: 600 }, consumer: {}, faults });
  expect(of('healing')[0].t).toBeGreaterThan(of('consumer-stopped')[0].t);
  expect(verdict.ledger).toEqual(CLEAN_LEDGER);
});

test('KafkaJS books nothing again where it joins anew only because its coordinator has moved', async () => {
  const { verdict, of } = await play({
    producer: { 'enable.idempotence': true, retries: 12 },
    application: { intervalMs: 100 },
    consumer: { commit: 'auto' },
    faults: [at('stop-followers', 3, { ms: 1000 })],
  });
  expect(of('commit-ended').map(({ answer }) => answer)).toContain('NOT_COORDINATOR');
  expect([of('taken').length > 10, verdict.ledger]).toEqual([true, CLEAN_LEDGER]);
});

test('a dead letter is read from its topic, and is lost neither there nor in the output', async () => {
  const consumer = { commit: 'transaction', onError: 'dead-letter', attempts: 1 };
  const { verdict, of } = await play({
    consumer,
    faults: [at('fail-booking', 4, { times: 2 }), at('crash-consumer', 4)],
  });
  expect([verdict.ledger, verdict.output]).toEqual([{ ...CLEAN_LEDGER, deadLettered: [4] }, CLEAN_OUTPUT]);
  const markers = of('marker').filter(({ topic }) => topic === 'deadLetter');
  expect(markers.map(({ commit }) => commit)).toEqual([false, true]);
});

test.each([
  [at('fail-booking', 4, { times: 5000 }), 'Message 4 was not through after 1,000 attempts'],
  [{ kind: 'pause-consumer', probability: 1 }, 'more than 16 members'],
])('%j would never end, and is not judged', async (fault, reason) => {
  await expect(play({ consumer: { 'session.timeout.ms': 1000 }, faults: [fault] })).rejects.toThrow(reason);
});

describe('live', () => {
  test.each([
    ['pass', { kind: 'delay-request', request: 'offset-commit' }, false],
    ['lose-ack', { kind: 'lose-ack', request: 'offset-commit' }, false],
    ['crash', { kind: 'crash-consumer', when: 'before-commit' }, true],
  ])('a held commit takes the choice %s, which is recorded as a fault', async (choice, recorded, repeats) => {
    const { run, next } = start({ application: { intervalMs: 30 }, consumer: {} }, { stream: true });
    await next('booked');
    run.command({ type: 'hold-commit' });
    const { commit } = await next('commit-held');
    const goesOn = next('booked');
    run.command({ type: 'decide', request: commit, choice });
    await goesOn;
    run.command({ type: 'stop' });
    const { scenario, verdict } = await run.result;
    expect(scenario.faults).toMatchObject([recorded]);
    expect(verdict.ledger.duplicated).toEqual(repeats ? [scenario.faults[0].message] : []);
    expect((await play(scenario)).verdict).toEqual(verdict);
  });

  test('the consumers can be hit after the producer is done, and the producer cannot', async () => {
    const refusals = [];
    const press = (kind) => ({ atMs: 2500, command: { type: 'press', fault: { kind } } });
    const { scenario, verdict } = await simulate(parseScenario({ consumer: { bookingMs: 1000 } }), {
      commands: [press('lose-ack'), press('pause-consumer')],
      onCommand: (index, refusal) => (refusals[index] = refusal),
    });
    expect(refusals).toEqual(['The run has stopped sending.', undefined]);
    expect([scenario.faults, verdict.ledger.duplicated]).toMatchObject([[at('pause-consumer', 4)], [4]]);
  });
});

describe('a setting', () => {
  test.each([
    [
      'kafkajs',
      { 'max.poll.interval.ms': 5000 },
      'KafkaJS has no such setting; it needs client: java or librdkafka',
    ],
    ['kafkajs', { static: true }, 'static: KafkaJS has no such setting'],
    [
      'kafkajs',
      { 'partition.assignment.strategy': 'sticky' },
      /does not take sticky; it needs client: java$/,
    ],
    ['kafkajs', { commit: 'transaction', workers: 2 }, 'needs workers: 1'],
    ['kafkajs', { 'heartbeat.interval.ms': 30_000 }, 'takes at most 29999'],
    ['librdkafka', { 'max.poll.records': 5 }, /it needs client: java$/],
    ['librdkafka', { 'max.poll.interval.ms': 2000, 'session.timeout.ms': 6000 }, 'takes at least 6000'],
    ['java', { 'group.protocol': 'consumer', 'session.timeout.ms': 6000 }, 'the broker decides this'],
  ])(
    'that %s lacks or refuses is bad input, and is dropped when the client is chosen: %j',
    (client, consumer, cause) => {
      expect(() => parseScenario({ client, consumer })).toThrow(cause);
      const moved = onClient(
        {
          ...parseScenario({ consumer: {} }),
          client: 'other',
          consumer: { ...parseScenario({ consumer: {} }).consumer, ...consumer },
        },
        client,
      );
      expect(parseScenario(moved).client).toBe(client);
    },
  );

  test.each([
    ['org.apache.kafka.clients.consumer.CooperativeStickyAssignor', 'cooperative-sticky'],
    ['RangeAssignor, RoundRobinAssignor', 'range,roundrobin'],
    [['Range', 'round-robin'], 'range,roundrobin'],
  ])('may name assignors as %j', (written, plain) => {
    const { consumer } = parseScenario({
      client: 'java',
      consumer: { 'partition.assignment.strategy': written },
    });
    expect(consumer['partition.assignment.strategy']).toBe(plain);
  });
});
