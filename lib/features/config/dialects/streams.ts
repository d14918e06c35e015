import { isStreamsOnly } from '../clients/keys';
import type { Entry, Source } from '../containers/source';
import { bare, below } from '../text';
import type { NoteCode, SettingName } from '../types';
import {
  type Dialect,
  type Draft,
  type DraftRemark,
  frameworkDefaults,
  type Place,
  type Reading,
} from './dialect';
import { consumerKeys, entriesUnder, isConsumerSetting, producerKeys, settingsAmong, under } from './keys';
import { knownKeyAtEnd } from './spellings';

const CLOUD_STREAM = 'spring.cloud.stream.kafka.streams';
const OWN_SETTINGS: SettingName[] = ['processing.guarantee', 'commit.interval.ms'];
/** Keys of StreamsConfig that topics, Connect or applications have too. */
const AMBIGUOUS =
  /^(application\.(id|server)|replication\.factor|commit\.interval\.ms|poll\.ms|state\.dir|window\.size\.ms|task\.timeout\.ms|upgrade\.from)$/;

/** What gives a framework's Streams application away, and its maps from the lowest precedence to the highest. */
const HOSTS: [sign: string, maps: string[]][] = [
  ['spring.kafka.streams', ['spring.kafka.properties', 'spring.kafka.streams.properties']],
  ['quarkus.kafka-streams', ['quarkus.kafka-streams', 'kafka-streams']],
  ['kafka.streams.default', ['kafka', 'kafka.streams.default']],
];

/** The prefix below which an application keeps StreamsConfig's keys. */
function ownPrefix({ entries, syntax }: Source): string | undefined {
  const found = entries
    .flatMap(({ key }) => knownKeyAtEnd(key) ?? [])
    .filter(({ key, ending }) => key === ending);
  const isKafka = syntax === 'code' || found.some(({ key }) => key === 'bootstrap.servers');
  const sign =
    found.find(({ key }) => isStreamsOnly(key) && !AMBIGUOUS.test(key)) ??
    found.find(
      ({ key, prefix }) => key === 'application.id' && (prefix ? /streams?$/.test(prefix) : isKafka),
    );
  return sign?.prefix;
}

/** Unless told otherwise, Streams stops at a record that it cannot read or process. */
export function skipNotes(entries: Entry[]): DraftRemark<NoteCode>[] {
  const entry = entries.findLast(
    ({ key, value }) =>
      /(deserialization|processing)exceptionhandler$/.test(bare(key)) &&
      /(log|skip)andcontinue/.test(bare(value)),
  );
  return entry ? [{ code: 'skips-failed-records', entry, detail: 'streams' }] : [];
}

/** `entries` hold StreamsConfig's keys below each of `maps`, which run from the lowest precedence to the highest. */
export function streamsReading(entries: Entry[], maps = [''], own = entries): Reading {
  const home = maps.at(-1) ?? '';
  const mapsOf = (role: string): string[] => maps.map((map) => below(map, role));
  const producerMaps = [...maps, ...mapsOf('producer')];
  const ownSettings = settingsAmong(under(entries, ...maps), OWN_SETTINGS);
  const consumer = consumerKeys(entries, ...maps, ...mapsOf('consumer'), ...mapsOf('main.consumer'));
  const scope = [...new Set([...own, ...entriesUnder(entries, home)])];
  const producer: Draft = {
    dialect: 'streams',
    client: 'java',
    given: [
      ...frameworkDefaults({
        'processing.guarantee': 'at_least_once',
        'linger.ms': '100',
        'auto.offset.reset': 'earliest',
        'max.poll.records': '1000',
      }),
      ...ownSettings,
      ...producerKeys(entries, ...producerMaps),
      ...consumer,
    ],
    hasConsumer: true,
    offsetsInTransaction: true,
    scope: scope.filter(({ key }) => !/(^|\.)(topic|admin|(restore|global)\.consumer)\./.test(key)),
    passedOn: under(entries, ...producerMaps),
    anchor: scope.at(-1) as Entry,
    transactionSwitch: ['processing.guarantee', 'exactly_once_v2'],
    place(name, value): Place {
      const role = OWN_SETTINGS.includes(name) ? '' : isConsumerSetting(name) ? 'consumer.' : 'producer.';
      return { path: home.split('.').filter(Boolean), key: role + name, value };
    },
  };
  return {
    producers: [producer],
    consumers: [
      {
        dialect: 'streams',
        client: 'java',
        given: producer.given,
        notes: skipNotes(scope),
        anchor: producer.anchor,
        place: producer.place,
      },
    ],
  };
}

export const streams: Dialect = (source) => {
  const { entries } = source;
  // Spring Cloud Stream's own dialect reads its Streams binder.
  if (entries.some(({ key }) => key.includes(`${CLOUD_STREAM}.`))) return null;
  for (const [sign, maps] of HOSTS) {
    const own = entriesUnder(entries, sign);
    if (own.length > 0) return streamsReading(entries, maps, own);
  }
  const prefix = ownPrefix(source);
  return prefix === undefined ? null : streamsReading(entries, [prefix], entriesUnder(entries, prefix));
};
