import { io } from 'socket.io-client';
import { expect, onTestFinished, test } from 'vitest';
import { CLIENTS } from '@/lib/core/clients/profile';
import { MODE_NAMES } from '@/lib/features/cost/modes';
import { pricesOf } from '@/lib/features/cost/prices';
import { SHIPPED_TIMINGS } from '@/lib/features/cost/shipped';
import { DEFAULT_CONDITIONS } from '@/lib/features/cost/types';
import { originText } from '@/lib/features/cost/wording';
import { translatorFor } from '@/lib/i18n';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { measureCost } from '@/server/cost/measure';
import { startServer } from '@/server/web/server';
import { acklab } from './support/cli';

const signal = new AbortController().signal;
const measure = (conditions, options = {}) =>
  measureCost({
    cluster: embeddedCluster(),
    client: 'kafkajs',
    conditions: { ...DEFAULT_CONDITIONS, ...conditions },
    signal,
    ...options,
  });
const byMode = (list) => Object.fromEntries(list.map((item) => [item.mode, item]));

/** The embedded brokers under another name, so that the timing code runs without Java. */
function asIfKafka() {
  const embedded = embeddedCluster();
  return {
    kind: 'external',
    brokerFaults: false,
    open: (request) => embedded.open(request),
    close: async () => {},
  };
}

test('idempotence adds no request and no byte, and a transaction a fixed number of requests', async () => {
  const traffic = byMode((await measure({ batchSize: 10 })).traffic);
  for (const mode of ['acks-0', 'acks-1', 'idempotent'])
    expect(traffic[mode]).toEqual({ ...traffic['acks-all'], mode });
  expect(traffic['acks-all'].requestsPerMessage).toBe(0.1);
  expect(traffic['acks-all'].bytesPerMessage).toBeGreaterThan(1000);
  // Beside its sends: AddPartitionsToTxn and EndTxn, and before each KafkaJS looks for the coordinator.
  const requests = [1, 10, 100, 1000].map((size) => traffic[`transaction-${size}`].requestsPerMessage * size);
  expect(requests.map(Math.round)).toEqual([1 + 4, 1 + 4, 10 + 4, 100 + 4]);
});

test('the embedded cluster is never timed: it shows a shipped timing for the same conditions, or none', async () => {
  const { timing } = await measure({ sendsAtOnce: 5 });
  expect(timing).toMatchObject({
    source: 'shipped',
    environment: { cluster: 'local' },
    conditions: { sendsAtOnce: 5 },
  });
  expect(originText(translatorFor('en'), timing)).toMatch(
    /not measured here: KafkaJS [\d.]+, Apache Kafka [\d.]+ .* load \d/,
  );
  expect((await measure({ roundTripMs: 7, batchSize: 100 })).timing).toBeNull();
});

test('the shipped timings are whole, and of the clients that acklab runs', () => {
  expect(new Set(SHIPPED_TIMINGS.map(({ environment }) => environment.client))).toEqual(
    new Set(Object.values(CLIENTS).map(({ id, version }) => `${id} ${version}`)),
  );
  for (const { prices } of SHIPPED_TIMINGS) expect(prices.map(({ mode }) => mode)).toEqual(MODE_NAMES);
});

test('a timing follows a warm-up, has the round trip in it, and leaves out a transaction that is too long', async () => {
  const rounds = [];
  const { timing } = await measure(
    { roundTripMs: 60 },
    {
      cluster: asIfKafka(),
      modes: ['acks-0', 'acks-all', 'transaction-1', 'transaction-1000'],
      rounds: 1,
      onProgress: ({ round }) => rounds.push(round),
    },
  );
  const prices = byMode(timing.prices);
  expect(rounds).toEqual([0, 1]);
  expect(Object.keys(prices)).toEqual(['acks-0', 'acks-all', 'transaction-1']);
  expect(prices['acks-all'].latencyMs.p50).toBeGreaterThan(55);
  expect(prices['transaction-1'].latencyMs.p50).toBeGreaterThan(5 * 55);
});

test('a cancelled measurement ends with its reason', async () => {
  const cancel = new AbortController();
  const onProgress = () => setImmediate(() => cancel.abort(new Error('cancelled')));
  await expect(measure({}, { cluster: asIfKafka(), signal: cancel.signal, onProgress })).rejects.toThrow(
    'cancelled',
  );
});

test('a ratio is taken within its round, so a slow round does not move it', () => {
  const round = (all, idempotent, latenciesMs) =>
    new Map([
      ['acks-all', { messages: all, ms: 500, latenciesMs: [1] }],
      ['idempotent', { messages: idempotent, ms: 500, latenciesMs }],
    ]);
  const rounds = [round(1000, 200, [1, 2]), round(100, 25, [3]), round(500, 50, [90])];
  expect(pricesOf(['idempotent'], rounds)).toEqual([
    {
      mode: 'idempotent',
      ratio: { median: 0.2, min: 0.1, max: 0.25 },
      messagesPerSecond: { median: 100, min: 50, max: 400 },
      latencyMs: { p50: 2, p99: 90, samples: 4 },
    },
  ]);
});

test('acklab cost names its client and where its timings come from, and refuses a batch that is too large', async () => {
  expect((await acklab('cost')).stdout).toMatch(
    /^KafkaJS .* embedded cluster.*\nIdempotent +0\.1 .*shipped, not measured here/s,
  );
  expect(await acklab('cost', '--batch-size', '501')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('1 to 500'),
  });
});

test('on a server that is opened up, only the presenter measures, and only within the ranges', async () => {
  const publicUrl = new URL('https://lab.example.org');
  const pages = () => (_request, response) => response.end();
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    publicUrl,
    clusters: [embeddedCluster()],
    pages,
  });
  onTestFinished(() => server.close());
  const ask = (secret, changes = {}) => {
    const socket = io(`http://127.0.0.1:${server.port}`, { forceNew: true, auth: { secret } });
    onTestFinished(() => void socket.close());
    return socket.emitWithAck('cost', { cluster: 'embedded', conditions: DEFAULT_CONDITIONS, ...changes });
  };
  expect((await ask('wrong')).error.code).toBe('forbidden');
  expect((await ask(server.secret, { cluster: 'local' })).error.code).toBe('bad-request');
  expect(
    (await ask(server.secret, { conditions: { ...DEFAULT_CONDITIONS, sendsAtOnce: 51 } })).error.code,
  ).toBe('bad-request');
  expect((await ask(server.secret)).value.traffic).toHaveLength(MODE_NAMES.length);
});
