import type { Entry } from '../containers/source';
import { type Dialect, frameworkDefaults, type Place, written } from './dialect';
import { consumerKeys, entriesUnder, producerKeys, under } from './keys';

const CLOUD_STREAM = 'spring.cloud.stream.kafka.streams';

/** What gives a framework's Streams application away, and its maps from the lowest precedence to the highest. */
const HOSTS: [sign: string, maps: string[]][] = [
  [
    CLOUD_STREAM,
    ['spring.kafka.properties', 'spring.kafka.streams.properties', `${CLOUD_STREAM}.binder.configuration`],
  ],
  ['spring.kafka.streams', ['spring.kafka.properties', 'spring.kafka.streams.properties']],
  ['quarkus.kafka-streams', ['quarkus.kafka-streams', 'kafka-streams']],
  ['kafka.streams.default', ['kafka', 'kafka.streams.default']],
];

function mapsOf(entries: Entry[]): { maps: string[]; own: Entry[] } | null {
  for (const [sign, maps] of HOSTS) {
    const own = entriesUnder(entries, sign);
    if (own.length > 0) return { maps, own };
  }
  const sign =
    entries.find(({ key }) =>
      /(^|\.)(processing\.guarantee|num\.stream\.threads|default\.(key|value)\.serde)$/.test(key),
    ) ?? entries.find(({ key }) => /^application\.id$|streams?\.application\.id$/.test(key));
  if (!sign) return null;
  const prefix = sign.key.replace(
    /\.?(processing\.guarantee|num\.stream\.threads|default\.\w+\.serde|application\.id)$/,
    '',
  );
  const own = entriesUnder(entries, prefix);
  const isKafka = sign.key !== 'application.id' || own.some(({ key }) => key === 'bootstrap.servers');
  return isKafka ? { maps: [prefix], own } : null;
}

export const streams: Dialect = ({ entries }) => {
  const found = mapsOf(entries);
  if (!found) return null;
  const { maps, own } = found;
  const home = maps.at(-1) ?? '';
  const below = (role: string): string[] => maps.map((map) => (map ? `${map}.${role}` : role));
  const guarantees = maps
    .flatMap((map) => under(entries, map))
    .filter(({ rest }) => rest === 'processing.guarantee');
  const scope = [...new Set([...own, ...entriesUnder(entries, home)])];
  return {
    hasConsumer: true,
    producers: [
      {
        dialect: 'streams',
        client: 'java',
        given: [
          ...frameworkDefaults({ 'processing.guarantee': 'at_least_once', 'linger.ms': '100' }),
          ...guarantees.map(({ entry }) => written('processing.guarantee', entry)),
          ...[...maps, ...below('producer')].flatMap((map) => producerKeys(entries, map)),
          ...[...maps, ...below('consumer')].flatMap((map) => consumerKeys(entries, map)),
        ],
        hasConsumer: true,
        scope: scope.filter(({ key }) => !/(^|\.)(topic|admin)\./.test(key)),
        anchor: scope.at(-1) as Entry,
        transactionSwitch: ['processing.guarantee', 'exactly_once_v2'],
        place(name, value): Place {
          const role =
            { 'processing.guarantee': '', 'isolation.level': 'consumer.' }[name as string] ?? 'producer.';
          return { path: home.split('.').filter(Boolean), key: role + name, value };
        },
      },
    ],
  };
};
