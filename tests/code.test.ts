import { getProperties } from 'properties-file';
import { expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS } from '@/lib/core/scenario/presets';
import { snippetsFor } from '@/lib/features/code/snippets';
import { runShownCode, SHOWN_CONSUMERS } from './support/shown-code';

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
    const seen = await runShownCode({ producer: PRESETS[preset], consumer, application });
    expect(seen.input[0]).toMatchObject(first);
  },
);

test.each(SHOWN_CONSUMERS.filter(({ workers, commit, onError }) => workers || onError || commit === 'batch'))(
  'the KafkaJS consumer for %j runs',
  async (consumer) => void (await runShownCode({ consumer })),
);

test('a consumer’s properties have its group’s settings, and a note says what a client lacks', () => {
  const consumer = {
    static: true,
    'max.poll.records': 7,
    'partition.assignment.strategy': 'cooperative-sticky',
  };
  const scenario = parseScenario({ client: 'java', consumer });
  const [java, librdkafka] = ['Java', 'librdkafka'].map((client) => snippetsFor(scenario, client));
  expect(getProperties(java.files[1].text)).toMatchObject({
    'group.instance.id': 'ledger-1',
    'max.poll.records': '7',
    'partition.assignment.strategy': 'org.apache.kafka.clients.consumer.CooperativeStickyAssignor',
  });
  expect(librdkafka.files[1].text).not.toContain('max.poll.records');
  expect([java, librdkafka].map(({ notes }) => notes.includes('consumerAltered'))).toEqual([false, true]);
});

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
