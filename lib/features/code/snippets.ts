import { givenToConsumer } from '@/lib/core/clients/group';
import { JAVA } from '@/lib/core/clients/java';
import { LIBRDKAFKA } from '@/lib/core/clients/librdkafka';
import type { ChildProfile, ClientId } from '@/lib/core/clients/types';
import { differences } from '@/lib/core/scenario/changes';
import { nearestFor } from '@/lib/core/scenario/client-rules';
import { nearestConsumerFor } from '@/lib/core/scenario/consumer-rules';
import type { ConsumerSettings, Scenario } from '@/lib/core/scenario/types';
import type { code as texts } from '@/lib/i18n/en/code';
import { javaConsumer } from './java-consumer';
import { kafkaJsConsumer } from './kafkajs-consumer';
import { producerProgram } from './kafkajs-producer';
import { pythonConsumer } from './python-consumer';

export const CLIENTS = ['KafkaJS', 'Java', 'librdkafka'] as const;

export type Client = (typeof CLIENTS)[number];

export interface Snippets {
  files: { name: string; text: string }[];
  /** Where this client departs from the others, or from the run, under these settings. */
  notes: (keyof typeof texts.note)[];
}

type Conditions = Partial<Record<Snippets['notes'][number], unknown>>;

type Properties = Record<string, string | number | boolean | null>;

/** Java reads a properties file as Latin-1, with backslash escapes. */
function javaValue(text: string): string {
  return text.replace(/^ |[^ -[\]-~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** librdkafka's files have no escapes, and a line break would begin another setting. */
function plainValue(text: string): string {
  return text.replace(/\p{Cc}/gu, '_');
}

function propertiesText(properties: Properties, write: (text: string) => string): string {
  return Object.entries({ 'bootstrap.servers': 'localhost:9092', ...properties })
    .flatMap(([key, value]) => (value === null ? [] : `${key}=${write(String(value))}\n`))
    .join('');
}

/** A KafkaJS run has no buffer and no deadline, so those two keep this client's defaults. */
function producerProperties({ client, producer: written }: Scenario, profile: ChildProfile): Properties {
  const producer = nearestFor(profile.id, written);
  return {
    ...profile.producerProperties(producer),
    ...(client === 'kafkajs' && { 'linger.ms': null, 'delivery.timeout.ms': null }),
    ...(producer['transactional.id'] === null && { 'transaction.timeout.ms': null }),
  };
}

function consumerProperties(consumer: ConsumerSettings, profile: ChildProfile): Properties {
  return profile.consumerProperties({
    'group.id': 'ledger',
    'group.instance.id': consumer.static ? 'ledger-1' : undefined,
    ...givenToConsumer(profile.id, consumer),
  });
}

/** The consumer as near as this client takes it, and the notes on it that hold for every client. */
function consumerOn(
  client: ClientId,
  { consumer: written }: Scenario,
): { consumer?: ConsumerSettings; notes: Conditions } {
  if (!written) return { notes: {} };
  const consumer = nearestConsumerFor(client, written);
  const notes = {
    consumerAltered: Object.keys(differences(consumer, written)).length > 0,
    members: consumer.members > 1,
    ownIds: consumer.members > 1 && (consumer.static || consumer.commit === 'transaction'),
    pool: consumer.workers > 1 && consumer.commit !== 'batch',
  };
  return { consumer, notes };
}

function holding(conditions: Conditions): Snippets['notes'] {
  return (Object.keys(conditions) as Snippets['notes']).filter((note) => conditions[note]);
}

function kafkaJsSnippets(scenario: Scenario): Snippets {
  const { producer, application } = scenario;
  const { consumer, notes } = consumerOn('kafkajs', scenario);
  const transactional = producer['transactional.id'] !== null;
  const idempotent = producer['enable.idempotence'];
  return {
    files: [
      { name: 'producer.mjs', text: producerProgram(scenario) },
      ...(consumer ? [{ name: 'consumer.mjs', text: kafkaJsConsumer(consumer) }] : []),
    ],
    notes: holding({
      jsAcks: true,
      jsIdempotence: idempotent,
      jsOrder: !application.awaitEachSend && !transactional,
      jsCommit: transactional,
      jsZombie: consumer?.commit === 'transaction',
      ...notes,
      outbox: application.source === 'outbox',
    }),
  };
}

function propertySnippets(scenario: Scenario, java: boolean): Snippets {
  const { producer, application } = scenario;
  const profile = java ? JAVA : LIBRDKAFKA;
  const { consumer, notes } = consumerOn(profile.id, scenario);
  const properties = producerProperties(scenario, profile);
  const write = java ? javaValue : plainValue;
  const altered = Object.entries(producer).some(
    ([key, value]) =>
      value !== undefined && value !== null && properties[key] !== null && properties[key] !== String(value),
  );
  const id = producer['transactional.id'];
  return {
    files: [
      { name: 'producer.properties', text: propertiesText(properties, write) },
      ...(consumer
        ? [
            {
              name: 'consumer.properties',
              text: propertiesText(consumerProperties(consumer, profile), write),
            },
            java
              ? { name: 'Ledger.java', text: javaConsumer(consumer) }
              : { name: 'ledger.py', text: pythonConsumer(consumer) },
          ]
        : []),
    ],
    notes: holding({
      altered: altered || (!java && id !== null && plainValue(id) !== id),
      javaIdempotence: java && !producer['enable.idempotence'],
      rdIdempotence: !java && producer['enable.idempotence'],
      javaRetries: java && producer.retries > 0,
      rdRetries: !java && producer.retries > 0,
      rdTimeout: !java,
      rdPartitioner: !java && application.keys > 0,
      buffer: true,
      commitRetried: id !== null,
      javaIsolation: java && consumer?.['isolation.level'] === 'read_committed',
      rdAutoCommit: !java && consumer?.commit === 'auto',
      rdBatch: !java && consumer?.commit === 'batch',
      ...notes,
      inCode: true,
    }),
  };
}

/** The scenario's first settings, as each client spells them. */
export function snippetsFor(scenario: Scenario, client: Client): Snippets {
  const { partitions, 'replication.factor': replicas, ...configs } = scenario.topic;
  const creation = (topic: string): string =>
    [
      `kafka-topics.sh --bootstrap-server localhost:9092 --create --topic ${topic}`,
      `--partitions ${partitions} --replication-factor ${replicas}`,
      ...Object.entries(configs).map(([key, value]) => `--config ${key}=${value}`),
    ].join(' \\\n  ');
  const topics = [
    'transfers',
    ...(scenario.consumer?.output ? ['results'] : []),
    ...(scenario.consumer?.onError === 'dead-letter' ? ['dead-letters'] : []),
  ];
  const { files, notes } =
    client === 'KafkaJS' ? kafkaJsSnippets(scenario) : propertySnippets(scenario, client === 'Java');
  return { files: [...files, { name: 'topic.sh', text: `${topics.map(creation).join('\n')}\n` }], notes };
}
