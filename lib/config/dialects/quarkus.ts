import type { Entry } from '../containers/source';
import { type Dialect, type Draft, emptyAsUnset, frameworkDefaults, type Given } from './dialect';
import { consumerKeys, entriesUnder, isConsumerSetting, namesUnder, producerKeys, typedKeys } from './keys';

const OUTGOING = 'mp.messaging.outgoing';
const INCOMING = 'mp.messaging.incoming';
const SHARED = ['kafka', 'mp.messaging.connector.smallrye-kafka'];

/** Quarkus attaches a channel that names no connector to the only one there is. */
function kafkaChannels(entries: Entry[], direction: string): string[] {
  return namesUnder(entries, direction).filter((channel) =>
    /kafka/.test(typedKeys(entries, `${direction}.${channel}`, 'connector').at(-1)?.value ?? 'kafka'),
  );
}

/** An id means that the code uses KafkaTransactions, for whose channel Quarkus has other defaults. */
function channelSettings(shared: Given[], own: Given[]): Given[] {
  const isTransactional = [...shared, ...own].some(({ name }) => name === 'transactional.id');
  return [
    ...shared,
    ...(isTransactional ? frameworkDefaults({ acks: 'all', 'enable.idempotence': 'true' }) : []),
    ...own,
  ];
}

export const quarkus: Dialect = (source, options) => {
  const { entries } = source;
  // MicroProfile Config treats an empty value as none.
  const dropEmpty = emptyAsUnset(source, options);
  const shared = SHARED.flatMap((prefix) => entriesUnder(entries, prefix));
  const isQuarkus = entries.some(({ key }) => /^quarkus\.(?!kafka.streams)/.test(key));
  const isStreams = entries.some(({ key }) => /^(quarkus\.)?kafka.streams\./.test(key));
  if (entriesUnder(entries, 'mp.messaging').length === 0 && (!isQuarkus || isStreams || shared.length === 0))
    return null;
  const [input] = kafkaChannels(entries, INCOMING);
  const outputs = kafkaChannels(entries, OUTGOING);
  const hasConsumer = input !== undefined;
  // A channel may be declared in the code alone.
  const isUndeclared = namesUnder(entries, OUTGOING).length === 0 && !hasConsumer && shared.length > 0;
  const producers = (isUndeclared ? [undefined] : outputs).map((name): Draft => {
    const channel = name ? `${OUTGOING}.${name}` : 'kafka';
    const own = entriesUnder(entries, channel);
    return {
      dialect: 'quarkus',
      name,
      client: 'java',
      given: [
        ...frameworkDefaults({ acks: '1', 'enable.auto.commit': 'false', 'ack-mode': 'batch' }),
        ...channelSettings(
          dropEmpty(SHARED.flatMap((prefix) => producerKeys(entries, prefix))),
          name ? dropEmpty(producerKeys(entries, channel)) : [],
        ),
        ...dropEmpty([...SHARED, `${INCOMING}.${input}`].flatMap((prefix) => consumerKeys(entries, prefix))),
      ],
      hasConsumer,
      scope: [...new Set([...shared, ...own])],
      notes: ['frameworkResends'],
      anchor: own.at(-1) ?? (entries[0] as Entry),
      place: (key, value) => ({
        path: (isConsumerSetting(key) ? `${INCOMING}.${input}` : channel).split('.'),
        key,
        value,
      }),
    };
  });
  return { producers, hasConsumer };
};
