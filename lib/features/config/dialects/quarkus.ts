import type { Entry } from '../containers/source';
import type { UnknownCode, Wanted } from '../types';
import {
  type ConsumerDraft,
  type Dialect,
  type Draft,
  type DraftRemark,
  frameworkDefaults,
  type Given,
  remarkOn,
  withoutEmpty,
  written,
} from './dialect';
import {
  consumerKeys,
  entriesUnder,
  isRandom,
  namesUnder,
  placeInMaps,
  producerKeys,
  typedKeys,
} from './keys';

const OUTGOING = 'mp.messaging.outgoing';
const INCOMING = 'mp.messaging.incoming';
const SHARED = ['kafka', 'mp.messaging.connector.smallrye-kafka'];

function lastOf(entries: Entry[], channel: string, attribute: string): Entry | undefined {
  return typedKeys(entries, channel, attribute).at(-1);
}

/** Helidon and Open Liberty take the same keys with other defaults, and a bean can hold a channel's settings. */
function channelDoubts(entries: Entry[], channel: string): DraftRemark<UnknownCode>[] {
  const connector = lastOf(entries, channel, 'connector');
  const other = /^(helidon|liberty)-kafka$/.exec(connector?.value ?? '')?.[0];
  if (other) return [{ code: 'notModelled', entry: connector, detail: other }];
  return remarkOn('otherCode', lastOf(entries, channel, 'kafka-configuration'));
}

/** Quarkus attaches a channel that names no connector to the only one there is. */
function kafkaChannels(entries: Entry[], direction: string): string[] {
  return namesUnder(entries, direction).filter((channel) =>
    /kafka/.test(lastOf(entries, `${direction}.${channel}`, 'connector')?.value ?? 'kafka'),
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

/** After KafkaSource and ReactiveKafkaConsumer in the connector's release 4.28. */
function consumerOf(
  entries: Entry[],
  name: string | undefined,
  dropEmpty: (given: Given[]) => Given[],
): ConsumerDraft {
  const channel = `${INCOMING}.${name}`;
  const all = (attribute: string): Entry[] =>
    [...SHARED, channel].flatMap((home) => typedKeys(entries, home, attribute));
  const onFailure = all('failure-strategy').at(-1);
  const strategies = dropEmpty(all('commit-strategy').map((entry) => written('commit-strategy', entry)));
  const isIgnoring = strategies.at(-1)?.value === 'ignore';
  const scope = entriesUnder(entries, channel);
  return {
    dialect: 'quarkus',
    name,
    client: 'java',
    given: [
      ...frameworkDefaults({ 'enable.auto.commit': 'false' }),
      ...dropEmpty(consumerKeys(entries, ...SHARED, channel)),
      ...strategies,
    ],
    scope,
    hasNoLastingGroup: isRandom(scope.filter(({ key }) => key.endsWith('.group.id'))),
    undecided: channelDoubts(entries, channel),
    notes:
      onFailure?.value === 'ignore'
        ? [{ code: 'skips-failed-records', entry: onFailure, detail: 'first' }]
        : [],
    cure: [
      ['enable.auto.commit', 'false'],
      ...(isIgnoring ? [['commit-strategy', 'throttled'] satisfies Wanted] : []),
    ],
    anchor: scope.at(-1),
    place: placeInMaps(channel, channel),
  };
}

export const quarkus: Dialect = (source, options) => {
  const { entries } = source;
  // MicroProfile Config treats an empty value as none.
  const dropEmpty = (given: Given[]): Given[] => withoutEmpty(given, source, options);
  const shared = entriesUnder(entries, ...SHARED);
  const isQuarkus = entries.some(({ key }) => /^quarkus\.(?!kafka.streams)/.test(key));
  const isStreams = entries.some(({ key }) => /^(quarkus\.)?kafka.streams\./.test(key));
  if (entriesUnder(entries, 'mp.messaging').length === 0 && (!isQuarkus || isStreams || shared.length === 0))
    return null;
  const inputs = kafkaChannels(entries, INCOMING);
  const [input] = inputs;
  const consumers = inputs.map((name) => consumerOf(entries, name, dropEmpty));
  const outputs = kafkaChannels(entries, OUTGOING);
  const hasConsumer = input !== undefined;
  // A channel may be declared in the code alone.
  const isUndeclared = namesUnder(entries, OUTGOING).length === 0 && !hasConsumer && shared.length > 0;
  const unnamedDoubts: Draft['undecided'] =
    producerKeys(entries, 'kafka').length > 0 ? [] : [{ code: 'onlyAddress', entry: shared[0] }];
  const producers = (isUndeclared ? [undefined] : outputs).map((name): Draft => {
    const channel = name ? `${OUTGOING}.${name}` : 'kafka';
    const own = entriesUnder(entries, channel);
    return {
      dialect: 'quarkus',
      name,
      client: 'java',
      given: [
        ...frameworkDefaults({ acks: '1' }),
        ...channelSettings(
          dropEmpty(producerKeys(entries, ...SHARED)),
          name ? dropEmpty(producerKeys(entries, channel)) : [],
        ),
        ...(consumers[0] ?? consumerOf(entries, undefined, dropEmpty)).given,
      ],
      hasConsumer,
      scope: [...new Set([...shared, ...own])],
      notes: [{ code: 'frameworkResends' }],
      undecided: name ? channelDoubts(entries, channel) : unnamedDoubts,
      resends: true,
      anchor: own.at(-1) ?? (entries[0] as Entry),
      place: placeInMaps(channel, `${INCOMING}.${input}`),
    };
  });
  return { producers, consumers };
};
