import { INT32_MAX } from '@/lib/limits';
import type { Child, Entry } from '../containers/source';
import { below } from '../text';
import {
  type ConsumerDraft,
  type Dialect,
  type Draft,
  type DraftRemarks,
  frameworkDefaults,
  type Given,
  type Reading,
  written,
} from './dialect';
import { JAVA_CONSUMER, producerKeys, settingsAmong, under } from './keys';

const CONNECTOR = /(^|\.)connector\.class$/;
const WORKER =
  /(^|\.)(offset\.storage\.(topic|file\.filename)|config\.storage\.topic|plugin\.path|(key|value)\.converter|exactly\.once\.source\.support)$/;
const FOR_PRODUCER =
  /^(producer\.|acks$|enable\.idempotence$|transactional\.id$|min\.insync|max\.in\.flight)/;

/** After Worker.baseProducerConfigs. */
export const WORKER_DEFAULTS = frameworkDefaults({
  acks: 'all',
  'enable.idempotence': 'false',
  'max.in.flight.requests.per.connection': '1',
  'delivery.timeout.ms': String(INT32_MAX),
  'max.block.ms': String(INT32_MAX),
});

/** After Worker.baseConsumerConfigs and MirrorConnectorConfig.sourceConsumerConfig. */
const CONSUMER_DEFAULTS = frameworkDefaults({
  'enable.auto.commit': 'false',
  'auto.offset.reset': 'earliest',
});

function valueAt(entries: Entry[], prefix: string, key: string): string | undefined {
  return under(entries, prefix).findLast(({ rest }) => rest === key)?.entry.value;
}

function nameAt(entries: Entry[], prefix: string): string | undefined {
  return valueAt(entries, prefix, 'name') ?? valueAt(entries, '', 'name');
}

function producerOf(entries: Entry[], prefix: string, isWorker: boolean): Draft {
  const own = under(entries, prefix);
  const map = isWorker ? 'producer' : 'producer.override';
  const exactlyOnce = isWorker ? 'exactly.once.source.support' : 'exactly.once.support';
  const switches = own.filter(({ rest }) => rest === exactlyOnce).map(({ entry }) => entry);
  const has = (key: string): boolean => valueAt(entries, prefix, key) !== undefined;
  const isStandalone = isWorker && has('offset.storage.file.filename') && !has('offset.storage.topic');
  return {
    dialect: 'connect',
    name: nameAt(entries, prefix),
    client: 'java',
    given: [
      ...WORKER_DEFAULTS,
      ...producerKeys(entries, below(prefix, map)),
      ...(isStandalone ? [] : switches.map((entry) => written('exactly.once.support', entry))),
    ],
    hasConsumer: false,
    // Connectors have clients of their own, such as for a schema history.
    scope: own.filter(({ rest }) => FOR_PRODUCER.test(rest)).map(({ entry }) => entry),
    passedOn: under(entries, below(prefix, map)),
    unread: isStandalone ? switches.map((entry) => ({ code: 'standalone', entry })) : [],
    notes: isStandalone ? [{ code: 'needsDistributedMode' }] : [],
    anchor: (own.at(-1)?.entry ?? entries.at(-1)) as Entry,
    transactionSwitch: ['exactly.once.support', isWorker ? 'enabled' : 'required'],
    place: (name, value) => ({
      path: prefix.split('.').filter(Boolean),
      key: name === 'exactly.once.support' ? exactlyOnce : `${map}.${name}`,
      value,
    }),
  };
}

/** A tolerated record is gone, unless a sink has a topic for dead letters. */
function toleranceOf(entries: Entry[], prefix: string): DraftRemarks {
  const entry = under(entries, prefix).findLast(({ rest }) => rest === 'errors.tolerance')?.entry;
  const skips =
    entry?.value.toLowerCase() === 'all' && !valueAt(entries, prefix, 'errors.deadletterqueue.topic.name');
  return { notes: skips ? [{ code: 'skips-failed-records', entry, detail: 'first' }] : [] };
}

function consumerOf(entries: Entry[], prefix: string, map: string): ConsumerDraft {
  const passedOn = under(entries, below(prefix, map));
  return {
    dialect: 'connect',
    name: nameAt(entries, prefix),
    client: 'java',
    given: [...CONSUMER_DEFAULTS, ...settingsAmong(passedOn, JAVA_CONSUMER)],
    passedOn,
    ...toleranceOf(entries, prefix),
    anchor: under(entries, prefix).at(-1)?.entry,
    place: (name, value) => ({ path: prefix.split('.').filter(Boolean), key: `${map}.${name}`, value }),
  };
}

/** MirrorSourceTask's consumer commits nothing. Its position is the worker's to store, whatever its keys say. */
export function mirrorConsumer(
  entries: Entry[],
  connector: string,
  passedOn: Child[],
  exactlyOnce: Given[],
): ConsumerDraft {
  const forced = frameworkDefaults({ 'enable.auto.commit': 'false' });
  return {
    dialect: 'mirror-maker',
    client: 'java',
    given: [...CONSUMER_DEFAULTS, ...settingsAmong(passedOn, JAVA_CONSUMER), ...forced, ...exactlyOnce],
    passedOn,
    ...toleranceOf(entries, connector),
    place: (name, value) => ({
      path: connector.split('.').filter(Boolean),
      key: `source.consumer.${name}`,
      value,
    }),
  };
}

/** A MirrorSourceConnector that is registered like any other reads from Kafka too. */
function withMirrorConsumer(producer: Draft, entries: Entry[], prefix: string): Reading {
  const keys = under(entries, below(prefix, 'consumer'), below(prefix, 'source.consumer'));
  const exactlyOnce = producer.given.filter(({ name }) => name === 'exactly.once.support');
  const { name, anchor } = producer;
  return {
    producers: [
      { ...producer, dialect: 'mirror-maker', hasConsumer: true, input: name, offsetsInTransaction: true },
    ],
    consumers: [{ ...mirrorConsumer(entries, prefix, keys, exactlyOnce), name, anchor }],
  };
}

/** The worker's environment: CONNECT_PRODUCER_ACKS is its producer.acks. */
function workerPrefix(entries: Entry[]): string | undefined {
  if (entries.some(({ key }) => /^connect\.(producer\.|bootstrap\.servers)/.test(key))) return 'connect';
  const sign = entries.find(({ key }) => WORKER.test(key));
  if (!sign) return undefined;
  // Debezium's image takes a few keys bare, and the rest below CONNECT_.
  const prefix = sign.key.replace(WORKER, '').replace(/\.?internal$/, '') || (sign.variable ? 'connect' : '');
  // Other programs have plugins too.
  const isOnlyPlugins = sign.key.endsWith('plugin.path') && prefix !== 'spec.config';
  return isOnlyPlugins && !valueAt(entries, prefix, 'bootstrap.servers') ? undefined : prefix;
}

function connectorsIn(entries: Entry[], classes: Entry[]): Reading {
  const isSink = new Map(
    classes.map(({ key, value }) => {
      const prefix = key.replace(CONNECTOR, '');
      const readsTopics = ['topics', 'topics.regex'].some((name) => valueAt(entries, prefix, name));
      return [prefix, /sink/i.test(value) || (readsTopics && !/source|mirror/i.test(value))];
    }),
  );
  const prefixes = (sinks: boolean): string[] =>
    [...isSink.keys()].filter((prefix) => isSink.get(prefix) === sinks);
  const sources = prefixes(false).map((prefix): Reading => {
    const producer = producerOf(entries, prefix, false);
    const isMirror = /\bMirrorSource/.test(valueAt(entries, prefix, 'connector.class') ?? '');
    return isMirror
      ? withMirrorConsumer(producer, entries, prefix)
      : { producers: [producer], consumers: [] };
  });
  return {
    producers: sources.flatMap(({ producers }) => producers),
    consumers: [
      ...sources.flatMap(({ consumers }) => consumers),
      ...prefixes(true).map((prefix) => consumerOf(entries, prefix, 'consumer.override')),
    ],
  };
}

export const connect: Dialect = ({ entries }) => {
  // Debezium Server and its embedded engine run a connector without a worker.
  if (entries.some(({ key }) => /^(debezium\.(source|sink)|spring)\.|(^|\.)offset\.storage$/.test(key)))
    return null;
  const classes = entries.filter(({ key }) => CONNECTOR.test(key));
  if (classes.length > 0) return connectorsIn(entries, classes);
  const override = entries.find(({ key }) => /(^|\.)producer\.override\./.test(key));
  const prefix = override ? override.key.replace(/\.?producer\.override\..*/, '') : workerPrefix(entries);
  if (prefix === undefined) return null;
  const consumer = consumerOf(entries, prefix, 'consumer');
  const consumers = consumer.given.some(({ entry }) => entry) ? [consumer] : [];
  return { producers: [producerOf(entries, prefix, !override)], consumers };
};
