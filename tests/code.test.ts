import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { getProperties } from 'properties-file';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS } from '@/lib/core/scenario/presets';
import { snippetsFor } from '@/lib/features/code/snippets';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';

/** Runs the programs as they are shown, with only the address and the names replaced. */
async function runPrograms(written) {
  const scenario = parseScenario({ ...written, application: { messages: 4, ...written.application } });
  const { topic } = scenario;
  const needs = { output: true, consumer: true, transactions: true, brokerFaults: false };
  const session = await embeddedCluster().open({
    runId: 'code',
    topic,
    signal: new AbortController().signal,
    ...needs,
  });
  const socket = await session.connect(1);
  const address = `127.0.0.1:${socket.remotePort}`;
  socket.destroy();
  const seen = { input: [], output: [], printed: '' };
  session.watch(
    ({ value }) => JSON.parse(value).transfer,
    (event) => event.type === 'batch' && seen[event.topic].push(event),
  );
  const programs = snippetsFor(scenario, 'KafkaJS').files.filter(({ name }) => name.endsWith('.mjs'));
  const children = programs.map(({ text }) => {
    const program = text
      .replace('localhost:9092', address)
      .replace("'transfers';", `'${session.names.input}';`)
      .replace("topic: 'transfers'", `topic: '${session.names.input}'`)
      .replace("'results'", `'${session.names.output}'`);
    const child = spawn(process.execPath, ['--input-type=module', '--eval', program]);
    child.stdout.on('data', (chunk) => (seen.printed += chunk));
    return child;
  });
  onTestFinished(async () => {
    for (const child of children) child.kill('SIGKILL');
    await session.close();
  });
  expect(await once(children[0], 'close')).toEqual([0, null]);
  return seen;
}

test.each([
  ['at-most-once', { commit: 'auto' }, { awaitEachSend: false }, { producerId: -1 }],
  ['at-least-once', { commit: 'before' }, { onError: 'resend', keys: 0 }, { producerId: -1, messages: [1] }],
  [
    'idempotent',
    { output: true, deduplicate: true },
    { batchSize: 2, onError: 'restart' },
    { producerId: expect.toSatisfy((id) => id >= 0), messages: [1, 2] },
  ],
  [
    'transactional',
    { commit: 'transaction' },
    { transactionSize: 2 },
    { transactional: true, messages: [1] },
  ],
])(
  'the KafkaJS programs for %s run, and send what the settings say',
  async (preset, consumer, application, first) => {
    const seen = await runPrograms({ producer: PRESETS[preset], consumer, application });
    const outputs = consumer.output || consumer.commit === 'transaction' ? 4 : 0;
    await vi.waitFor(() => {
      expect(seen.printed.match(/booked \d/g)?.sort()).toEqual([
        'booked 1',
        'booked 2',
        'booked 3',
        'booked 4',
      ]);
      expect(seen.output).toHaveLength(outputs);
    }, 30_000);
    expect(seen.input[0]).toMatchObject(first);
  },
);

test('the properties hold only what that client takes, and a note says where they depart', () => {
  const producer = { 'transactional.id': 'ü\\x\nacks=0', 'max.in.flight.requests.per.connection': 9 };
  const scenario = parseScenario({ producer, consumer: { commit: 'auto' } });
  const [java, librdkafka] = ['Java', 'librdkafka'].map((client) => snippetsFor(scenario, client));
  const shared = { acks: 'all', 'enable.idempotence': 'true', 'max.in.flight.requests.per.connection': '5' };
  expect(getProperties(java.files[0].text)).toMatchObject({ ...shared, 'transactional.id': 'ü\\x\nacks=0' });
  expect(getProperties(librdkafka.files[0].text)).toMatchObject({ ...shared, 'socket.timeout.ms': '2000' });
  expect(java.notes).toEqual(expect.arrayContaining(['altered', 'javaIsolation']));
  expect(librdkafka.notes).toEqual(expect.arrayContaining(['altered', 'rdAutoCommit']));

  const plain = snippetsFor(parseScenario({}), 'Java');
  expect(plain.files[0].text).toContain('enable.idempotence=false\n');
  expect(plain.files[0].text).not.toContain('transaction');
  expect(plain.notes).not.toContain('altered');
});

test('a transaction pauses between its sends, and an output topic is created', () => {
  const written = {
    producer: { 'transactional.id': 'a' },
    application: { intervalMs: 70 },
    consumer: { output: true },
  };
  const { files } = snippetsFor(parseScenario(written), 'KafkaJS');
  expect(files[0].text).toMatch(/setTimeout\(resolve, 70\)\);\s+await transaction\.send/);
  expect(files.at(-1).text.match(/--topic \w+/g)).toEqual(['--topic transfers', '--topic results']);
});
