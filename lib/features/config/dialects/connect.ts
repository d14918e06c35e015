import { INT32_MAX } from '@/lib/limits';
import type { Entry } from '../containers/source';
import {
  type ConsumerDraft,
  type Dialect,
  type Draft,
  frameworkDefaults,
  type Reading,
  written,
} from './dialect';
import { below, consumerKeys, producerKeys, under } from './keys';

const CONNECTOR = /(^|\.)connector\.class$/;
const WORKER =
  /(^|\.)(offset\.storage\.(topic|file\.filename)|config\.storage\.topic|plugin\.path|(key|value)\.converter|exactly\.once\.source\.support)$/;
const FOR_PRODUCER =
  /^(producer\.|acks$|enable\.idempotence$|transactional\.id$|min\.insync|max\.in\.flight)/;

/** After Worker.baseProducerConfigs. */
const WORKER_DEFAULTS = frameworkDefaults({
  acks: 'all',
  'enable.idempotence': 'false',
  'max.in.flight.requests.per.connection': '1',
  'delivery.timeout.ms': String(INT32_MAX),
  'max.block.ms': String(INT32_MAX),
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

function consumerOf(entries: Entry[], prefix: string, map: string): ConsumerDraft {
  const given = consumerKeys(entries, below(prefix, map));
  return { dialect: 'connect', name: nameAt(entries, prefix), client: 'java', given };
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
  return {
    producers: prefixes(false).map((prefix) => producerOf(entries, prefix, false)),
    consumers: prefixes(true).map((prefix) => consumerOf(entries, prefix, 'consumer.override')),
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
  const consumers = consumer.given.length > 0 ? [consumer] : [];
  return { producers: [producerOf(entries, prefix, !override)], consumers };
};
