import { onlyRoleOf } from '../clients/keys';
import { BUILT_ON } from '../containers/hocon';
import type { Entry, Role } from '../containers/source';
import {
  type ConsumerDraft,
  type Dialect,
  type Draft,
  type DraftRemarks,
  frameworkDefaults,
  remarkOn,
  type Writable,
} from './dialect';
import { consumerKeys, entriesUnder, producerKeys, under } from './keys';

const STANDARD = /^(akka|pekko)\.kafka\.(producer|consumer)(?=\.|$)/;
const CLIENTS = /^(.+?)\.kafka-clients(\.|$)/;

/** A block that ProducerSettings or ConsumerSettings are made from. */
interface Section {
  prefix: string;
  map: string;
  role: Role;
  /** It has the library's defaults: it is the library's own block, or is built on that. */
  inherits: boolean;
  own: Entry[];
}

function sectionAt(entries: Entry[], prefix: string): Section {
  const map = `${prefix}.kafka-clients`;
  const bases = entries
    .filter(({ key }) => key.endsWith(`.${BUILT_ON}`) && `${map}.`.startsWith(key.slice(0, -BUILT_ON.length)))
    .map(({ key, value }) => [value, map.slice(key.length - BUILT_ON.length)].join('.'));
  const standard = [prefix, ...bases].map((name) => STANDARD.exec(name)?.[2]).find(Boolean);
  const named = [...prefix.matchAll(/(producer|publisher)|consumer|subscriber/gi)].at(-1);
  const byKeys = under(entries, map).some(({ rest }) => onlyRoleOf(rest) === 'consumer')
    ? 'consumer'
    : 'producer';
  const role = (standard ?? (named ? (named[1] ? 'producer' : 'consumer') : byKeys)) as Role;
  return { prefix, map, role, inherits: standard !== undefined, own: entriesUnder(entries, prefix) };
}

function sharedOf({
  prefix,
  map,
  own,
}: Section): DraftRemarks & Writable & Pick<Draft, 'dialect' | 'name' | 'client' | 'passedOn' | 'scope'> {
  const keys = under(own, map).filter(({ rest }) => rest !== BUILT_ON);
  return {
    dialect: 'alpakka',
    name: STANDARD.test(prefix) ? undefined : prefix,
    client: 'java',
    passedOn: keys,
    scope: own,
    // ConfigSettings takes each key for a path, and so does not find one that is quoted.
    refusals: remarkOn(
      'quotedKey',
      keys.find(({ entry, rest }) => rest.includes('.') && entry.written.endsWith('"'))?.entry,
    ),
    undecided: keys.length > 0 ? [] : [{ code: 'settingsElsewhere', entry: own[0] }],
    anchor: (own.find(({ key }) => !key.endsWith(BUILT_ON)) ?? own[0]) as Entry,
    place: (key, value) => ({ path: map.split('.'), key, value }),
  };
}

/** What a section may get from the library's own, if the code joins the two with withFallback. */
const fallbacksOf = (role: Role): string[] =>
  ['akka', 'pekko'].map((name) => `${name}.kafka.${role}.kafka-clients`);

const CONSUMER_DEFAULTS = frameworkDefaults({ 'enable.auto.commit': 'false' });

function producerOf(section: Section, entries: Entry[], hasConsumer: boolean): Draft {
  const given = [...CONSUMER_DEFAULTS, ...producerKeys(entries, section.map)];
  const joined = [...producerKeys(entries, ...fallbacksOf('producer')), ...given];
  return {
    ...sharedOf(section),
    given,
    hasConsumer,
    rivals: section.inherits ? [] : [{ code: 'mayFallBack', key: section.prefix, given: joined }],
    notes: [{ code: 'alpakkaCode' }],
  };
}

function consumerOf(section: Section, entries: Entry[]): ConsumerDraft {
  const own = consumerKeys(entries, section.map);
  const joined = [...CONSUMER_DEFAULTS, ...consumerKeys(entries, ...fallbacksOf('consumer')), ...own];
  return {
    ...sharedOf(section),
    given: section.inherits ? [...CONSUMER_DEFAULTS, ...own] : own,
    rivals: section.inherits ? [] : [{ code: 'mayFallBack', key: section.prefix, given: joined }],
  };
}

/** Alpakka Kafka and Pekko Connectors, whose kafka-clients blocks go to the Java client as they are. */
export const alpakka: Dialect = ({ entries }) => {
  const prefixes = entries.flatMap(({ key, value }) => {
    const isBuiltOnOne =
      key.endsWith(`.${BUILT_ON}`) && /^(akka|pekko)\.kafka\.(producer|consumer)$/.test(value);
    // Outside HOCON the name is rather that of a Maven artifact.
    const own = /\.kafka-clients\.([a-z]+\.|acks$|retries$)/.test(key) ? CLIENTS.exec(key)?.[1] : undefined;
    return STANDARD.exec(key)?.[0] ?? own ?? (isBuiltOnOne ? key.slice(0, -BUILT_ON.length - 1) : []);
  });
  if (prefixes.length === 0) return null;
  const sections = [...new Set(prefixes)].slice(0, 200).map((prefix) => sectionAt(entries, prefix));
  const consumers = sections.filter(({ role }) => role === 'consumer');
  return {
    producers: sections
      .filter(({ role }) => role === 'producer')
      .map((section) => producerOf(section, entries, consumers.length > 0)),
    consumers: consumers.map((section) => consumerOf(section, entries)),
  };
};
