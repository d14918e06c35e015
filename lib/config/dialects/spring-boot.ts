import type { Entry } from '../containers/source';
import {
  type Dialect,
  type DropEmpty,
  emptyAsUnset,
  frameworkDefaults,
  type Given,
  type Place,
} from './dialect';
import { consumerKeys, entriesUnder, isConsumerSetting, producerKeys, typed } from './keys';

const PRODUCER = 'spring.kafka.producer';
const CONSUMER = 'spring.kafka.consumer';

/** The shared map, then the typed keys, then the producer's own map. */
export function bootProducer(entries: Entry[], dropEmpty: DropEmpty): Given[] {
  return [
    ...producerKeys(entries, 'spring.kafka.properties'),
    ...typed(entries, PRODUCER, 'acks', 'acks'),
    // An empty number binds to null, and is left out.
    ...dropEmpty(typed(entries, PRODUCER, 'retries', 'retries')),
    ...producerKeys(entries, `${PRODUCER}.properties`),
  ];
}

export function bootConsumer(entries: Entry[]): Given[] {
  return [
    ...frameworkDefaults({ 'enable.auto.commit': 'false', 'ack-mode': 'batch' }),
    ...consumerKeys(entries, 'spring.kafka.properties'),
    ...typed(entries, CONSUMER, 'isolation-level', 'isolation.level'),
    ...typed(entries, CONSUMER, 'enable-auto-commit', 'enable.auto.commit'),
    ...consumerKeys(entries, `${CONSUMER}.properties`),
  ];
}

/** With a prefix, the producer factory numbers the ids itself and asks for idempotence unless that is set. */
export function withTransactionPrefix(given: Given[], prefixes: Given[]): Given[] {
  if (prefixes.length === 0) return given;
  return [...frameworkDefaults({ 'enable.idempotence': 'true' }), ...given, ...prefixes];
}

export const springBoot: Dialect = (source, options) => {
  const all = entriesUnder(source.entries, 'spring.kafka');
  const [first] = all;
  if (!first) return null;
  const own = entriesUnder(all, PRODUCER);
  const hasConsumer = [CONSUMER, 'spring.kafka.listener'].some(
    (prefix) => entriesUnder(all, prefix).length > 0,
  );
  const given = withTransactionPrefix(
    bootProducer(all, emptyAsUnset(source, options)),
    typed(all, PRODUCER, 'transaction-id-prefix', 'transactional.id'),
  );
  const sends = own.length > 0 || entriesUnder(all, 'spring.kafka.template').length > 0;
  const hasSharedSetting = given.some(({ name }) => name === 'acks' || name === 'enable.idempotence');
  const streams = new Set(entriesUnder(all, 'spring.kafka.streams'));
  if (!sends && (streams.size > 0 || (hasConsumer && !hasSharedSetting)))
    return { producers: [], hasConsumer };
  const place = (name: Given['name'], value: string): Place => {
    if (name === 'transactional.id')
      return { path: PRODUCER.split('.'), key: 'transaction-id-prefix', value: `${value}-` };
    if (name === 'isolation.level') return { path: CONSUMER.split('.'), key: 'isolation-level', value };
    return {
      path: `${isConsumerSetting(name) ? CONSUMER : PRODUCER}.properties`.split('.'),
      key: name,
      value,
    };
  };
  return {
    hasConsumer,
    producers: [
      {
        dialect: 'spring-boot',
        client: 'java',
        given: [
          ...given,
          ...bootConsumer(all),
          ...typed(all, 'spring.kafka.listener', 'ack-mode', 'ack-mode'),
        ],
        hasConsumer,
        scope: all.filter(
          (entry) => !streams.has(entry) && !/^spring\.kafka\.(admin|retry)\./.test(entry.key),
        ),
        anchor: own.at(-1) ?? first,
        place,
      },
    ],
  };
};
