import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { mismatches } from '@/lib/core/judge/expectation';
import { PRESETS } from '@/lib/core/scenario/presets';
import { CLEAN_LOG, play, start } from './support/run';

const idempotent = { 'enable.idempotence': true };

describe('faults on requests', () => {
  test('a lost ack cuts the connection, and is no timeout', async () => {
    const { of } = await play({ faults: [{ kind: 'lose-ack', message: 3 }] });
    expect(of('dropped')).toMatchObject([{ request: 3, leg: 'answer' }]);
    expect(of('connection-closed')[0].by).toBe('proxy');
    expect(of('timed-out')).toEqual([]);
  });

  test('an idempotent retry carries the same sequence number, and gets the old offset', async () => {
    const { of, verdict } = await play({ producer: idempotent, faults: [{ kind: 'lose-ack', message: 3 }] });
    expect(of('request').map(({ batches }) => batches[0].sequence)).toEqual([
      0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9,
    ]);
    expect(of('answered').map(({ partitions }) => partitions[0].offset)).toEqual([
      0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9,
    ]);
    expect(verdict.log).toEqual(CLEAN_LOG);
  });

  test('a delayed request is stored although the client has given up and gone', async () => {
    const { verdict, of } = await play({
      producer: { retries: 0, 'request.timeout.ms': 400 },
      application: { messages: 3 },
      faults: [{ kind: 'delay-request', message: 3, ms: 3_600_000 }],
    });
    expect(of('timed-out')).toMatchObject([{ request: 3 }]);
    expect(verdict.log).toEqual({ ...CLEAN_LOG, writtenDespiteError: [3] });
  });

  test('a delayed request of a replaced producer still lands, and duplicates the resend', async () => {
    const { verdict } = await play({
      producer: { retries: 0, 'request.timeout.ms': 400 },
      application: { messages: 4, onError: 'restart' },
      faults: [{ kind: 'delay-request', message: 2, ms: 3_600_000 }],
    });
    expect(verdict.log).toEqual({ ...CLEAN_LOG, duplicated: [2] });
  });

  test('a delay holds back what follows on its connection', async () => {
    const { verdict, of } = await play({
      application: { awaitEachSend: false, messages: 5 },
      faults: [{ kind: 'delay-request', message: 2, ms: 200 }],
    });
    const [, second, third] = of('forwarded');
    expect(of('request')[2].t).toBeLessThan(second.t);
    expect([second.request, third.request]).toEqual([2, 3]);
    expect(verdict.log).toEqual(CLEAN_LOG);
  });

  test('a request is hit by one fault at most, and the others keep their count', async () => {
    const { of, verdict } = await play({
      faults: [
        { kind: 'lose-ack', message: 3, attempt: 3 },
        { kind: 'lose-request', message: 3 },
        { kind: 'reject', message: 3, error: 'NOT_ENOUGH_REPLICAS' },
      ],
    });
    expect(of('fault-fired').map(({ fault, request }) => [fault, request])).toEqual([
      [1, 3],
      [2, 4],
      [0, 5],
    ]);
    expect(verdict.log.duplicated).toEqual([3]);
  });

  test('holdMs is a wait before the fault', async () => {
    const { of } = await play({ faults: [{ kind: 'lose-request', message: 1, holdMs: 150 }] });
    expect(of('dropped')[0].t - of('request')[0].t).toBeGreaterThan(140);
  });

  test('an outage refuses connections until it ends, and retries ride it out', async () => {
    const { verdict, of, codes } = await play({ faults: [{ kind: 'outage', message: 4, ms: 500 }] });
    const [began, ended] = of('outage');
    expect(of('forwarded').filter(({ t }) => t > began.t && t < ended.t)).toEqual([]);
    expect(ended.t - began.t).toBeGreaterThan(490);
    expect([verdict.log, codes]).toEqual([CLEAN_LOG, []]);
  });

  test('an outage that outlasts the client fails the message', async () => {
    const { verdict, of } = await play({
      application: { messages: 2 },
      faults: [{ kind: 'outage', message: 2, ms: 60_000 }],
    });
    expect(verdict.log).toEqual({ ...CLEAN_LOG, failed: [2] });
    expect(of('told')[1].error).toBe('KafkaJSConnectionError');
  });

  test('a fault by probability fires where the documented hash says', async () => {
    const fires = (message, attempt) =>
      createHash('sha256').update(`7:1:${message}:${attempt}`).digest().readUInt32BE() / 2 ** 32 < 0.2;
    const expected = Array.from({ length: 30 }, (_, index) => index + 1).filter((message) =>
      fires(message, 1),
    );
    const { verdict } = await play({
      seed: 7,
      producer: { 'retry.backoff.ms': 1 },
      application: { messages: 30 },
      faults: [
        { kind: 'lose-request', message: 30, attempt: 1, holdMs: 0, times: 1, request: 'produce' },
        { kind: 'lose-ack', probability: 0.2 },
      ],
    });
    expect(expected.length).toBeGreaterThan(2);
    expect(verdict.log.duplicated.filter((message) => message < 30)).toEqual(
      expected.filter((message) => message < 30),
    );
  });

  test.each([
    { kind: 'lose-ack' },
    { kind: 'delay-ack', ms: 10 },
    { kind: 'reject', error: 'REQUEST_TIMED_OUT' },
    { kind: 'fail-after-write', error: 'REQUEST_TIMED_OUT' },
    { kind: 'crash-producer' },
  ])('with acks=0 $kind cannot fire, says why, and meets no expect', async (fault) => {
    const { run } = start({ producer: { acks: 0 }, faults: [{ ...fault, message: 3 }], expect: { log: {} } });
    const result = await run.result;
    expect(result.verdict.log).toEqual(CLEAN_LOG);
    expect(result.warnings).toMatchObject([{ code: 'fault-needs-ack', messages: [3] }]);
    expect(mismatches(result)).toEqual([{ unfiredFault: 0 }]);
  });

  test('a run is not judged after 1,000 attempts on one message', async () => {
    const { run, of } = start({
      producer: { retries: 5000, 'retry.backoff.ms': 0 },
      faults: [{ kind: 'reject', probability: 1, error: 'NOT_ENOUGH_REPLICAS' }],
    });
    await expect(run.result).rejects.toThrow('Message 1 was not through after 1,000 attempts');
    expect(of('request')).toHaveLength(1001);
  });
});

describe('a crash of the producer', () => {
  test.each([
    ['before-send', 'outbox', {}],
    ['before-send', 'memory', { lost: [3] }],
    ['before-ack', 'outbox', { duplicated: [3] }],
    ['before-ack', 'memory', {}],
    ['after-success', 'outbox', { duplicated: [3] }],
    ['after-success', 'memory', {}],
  ])('%s, with the source %s', async (when, source, anomalies) => {
    const { verdict, of } = await play({
      producer: idempotent,
      application: { source },
      faults: [{ kind: 'crash-producer', message: 3, when }],
    });
    expect(verdict.log).toEqual({ ...CLEAN_LOG, ...anomalies });
    expect(new Set(of('batch').map(({ producerId }) => producerId)).size).toBe(2);
  });

  test.each(Object.keys(PRESETS))(
    'before the send loses the transfer under %s, unless there is an outbox',
    async (name) => {
      const crash = (source) =>
        play({
          producer: PRESETS[name],
          application: { source, transactionSize: 1, messages: 4 },
          faults: [{ kind: 'crash-producer', message: 3, when: 'before-send' }],
        });
      expect((await crash('memory')).verdict.log).toEqual({ ...CLEAN_LOG, lost: [3] });
      expect((await crash('outbox')).verdict.log).toEqual(CLEAN_LOG);
    },
  );
});

describe('settings', () => {
  test.each([
    [{}, {}, 0],
    [idempotent, {}, 0],
    [{ acks: 0 }, {}, 0],
    [{}, { partitions: 6 }, 0],
    [{}, { partitions: 3 }, 5],
  ])(
    'overlapping sends keep their order when nothing goes wrong: %j %j, latency %i',
    async (producer, topic, latencyMs) => {
      const application = { awaitEachSend: false, messages: 150, keys: 2 };
      const { verdict, warnings } = await play({ producer, topic, application, network: { latencyMs } });
      expect([verdict.log, warnings]).toEqual([CLEAN_LOG, []]);
    },
  );

  test('a change lies over the scenario, not over an earlier change, and begins with a unit', async () => {
    const { of } = await play({
      application: { batchSize: 2 },
      changes: [
        { message: 2, producer: idempotent },
        { message: 7, producer: { acks: 1 } },
      ],
    });
    expect(
      of('request').map(({ messages, acks, batches, producer }) => [
        messages[0],
        acks,
        batches[0].producerId >= 0,
        producer,
      ]),
    ).toEqual([
      [1, 'all', false, 1],
      [3, 'all', true, 2],
      [5, 'all', true, 2],
      [7, 1, false, 3],
      [9, 1, false, 3],
    ]);
  });

  test('latency delays each way', async () => {
    const { of } = await play({ application: { messages: 1 }, network: { latencyMs: 40 } });
    expect(of('forwarded')[0].t - of('request')[0].t).toBeGreaterThan(37);
    expect(of('delivered')[0].t - of('answered')[0].t).toBeGreaterThan(37);
  });

  test('keyless messages go round robin from the seed, and broker (p mod 3)+1 leads partition p', async () => {
    const { of } = await play({ seed: 2, topic: { partitions: 4 }, application: { keys: 0, messages: 5 } });
    expect(of('request').map(({ batches, broker }) => [batches[0].partition, broker])).toEqual([
      [2, 3],
      [3, 1],
      [0, 1],
      [1, 2],
      [2, 3],
    ]);
  });

  test('a network slower than the timeout is not judged', async () => {
    const { run } = start({ producer: { 'request.timeout.ms': 1 }, network: { latencyMs: 30 } });
    await expect(run.result).rejects.toThrow(/could not connect.*request\.timeout\.ms/);
  });
});

describe("KafkaJS's defects and habits are named", () => {
  test('a keyless retry goes to another partition', async () => {
    const { verdict, codes } = await play({
      topic: { partitions: 3 },
      producer: idempotent,
      application: { keys: 0, messages: 4 },
      faults: [{ kind: 'lose-ack', message: 1 }],
    });
    expect(verdict.log).toEqual({ ...CLEAN_LOG, duplicated: [1], lost: [3] });
    expect(codes.sort()).toEqual(['kafkajs-repartitioned-retry', 'kafkajs-sequence-reused']);
  });

  test("an application's resend passes for a retry", async () => {
    const { verdict, codes } = await play({
      producer: { ...idempotent, retries: 1 },
      application: { onError: 'resend' },
      faults: [{ kind: 'lose-ack', message: 3, times: 2 }],
    });
    expect([verdict.log, codes]).toEqual([CLEAN_LOG, ['kafkajs-resend-deduplicated']]);
  });

  test('a send is retried whole for a part that waits behind a delay, and that explains the retry', async () => {
    const { codes } = await play({
      topic: { partitions: 2 },
      application: { messages: 6, batchSize: 3, keys: 0 },
      faults: [{ kind: 'delay-request', message: 1, ms: 40_000 }],
    });
    expect(codes).toEqual(['kafkajs-repartitioned-retry']);
  });

  test('a zombie’s own retry goes to another partition', async () => {
    const { of, codes } = await play({
      topic: { partitions: 3 },
      producer: idempotent,
      application: { keys: 0, messages: 1 },
      faults: [
        { kind: 'zombie-producer', message: 1 },
        { kind: 'lose-ack', message: 1, attempt: 2 },
      ],
    });
    expect([of('batch').length, codes]).toEqual([3, ['kafkajs-repartitioned-retry']]);
  });

  test.each([
    [{ 'max.in.flight.requests.per.connection': 1 }, 'kafkajs-one-in-flight-reorders'],
    [idempotent, 'kafkajs-idempotent-reorders'],
  ])('later sends overtake a retry despite %j', async (producer, code) => {
    const { verdict, codes } = await play({
      producer: { ...producer, 'retry.backoff.ms': 1000 },
      application: { awaitEachSend: false, intervalMs: 100, messages: 3 },
      faults: [{ kind: 'reject', message: 2, error: 'NOT_ENOUGH_REPLICAS' }],
    });
    expect([verdict.log.reordered, codes]).toEqual([[2], [code]]);
  });
});
