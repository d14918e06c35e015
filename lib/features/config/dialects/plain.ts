import { onlyClientOf } from '../clients/keys';
import type { Child, Entry, Source } from '../containers/source';
import { type Client, isModelled, type SettingName, type UnknownCode, USUAL_CLIENTS } from '../types';
import { isManual, withHabits } from './consumer-code';
import type { ConsumerDraft, Dialect, Draft, DraftRemark, Given, Place, Rival, Unread } from './dialect';
import { groupsOf, isAddress, isWithin, type Match, matchesOf } from './key-groups';
import { entriesUnder, isConsumerSetting, isRandom, under } from './keys';
import { inDotnet, inKafkasWords, knownKeyAtEnd } from './spellings';

/**
 * How keys reach the client: as they are (`raw`), bound to Confluent.Kafka's classes (`dotnet`), or through the
 * application's code (`own`), which may pass them on, translate them or add others.
 */
type Way = 'raw' | 'dotnet' | 'own';

const SOUNDS_DECIDING =
  /(^|[._-])([aA]ck(s|nowledg\w+)?|[iI]dempot\w+|[tT]ransactional)([._-]|$|(?=[A-Z]))|[a-z](Acks?|Idempot\w+)$/;
const SOUNDS_COMMITTING = /commit(?!.*(interval|timeout|ted))|offset.?store|ack.?mode|manual.?ack/i;
const KAFKAJS_KEY = /^(idempotent|maxInFlightRequests)$/;

function wayOf({ syntax }: Source, own: Match[], group: string, chosen?: Client): Way {
  // Go's services write YAML in the same case.
  const pascal = syntax === 'yaml' ? /^BootstrapServers$/ : /^[A-Z][a-z]+([A-Z][a-z]+)*$/;
  if (syntax !== 'properties' && own.some(({ ending }) => pascal.test(ending))) return 'dotnet';
  const isBare = group === '' && own.every(({ entry, prefix }) => !entry.variable && prefix === '');
  const isSpelledRight = own.some(({ key, ending }) => key === ending);
  return isBare && isSpelledRight && /^(java|librdkafka)$/.test(chosen ?? 'java') && syntax !== 'json'
    ? 'raw'
    : 'own';
}

/** The client that the keys give away. An application's own `sasl.username` could be for any. */
function evidentClient(source: Source, own: Match[], way: Way): Client | undefined {
  if (source.client && isModelled(source.client)) return source.client;
  if (way === 'dotnet') return 'librdkafka';
  if (source.entries.some(({ key }) => /^(spring|micronaut)\./.test(key))) return 'java';
  const telling = own.filter(({ key, ending, name, entry }) =>
    way === 'raw'
      ? key === ending && key.includes('.')
      : /serializer$|^sasl\.jaas/.test(key) ||
        (key === ending && !entry.variable && (name || key === 'metadata.broker.list')),
  );
  const clients = telling.map(({ key }) => onlyClientOf(key));
  return (['java', 'librdkafka'] as const).find((client) => clients.includes(client));
}

/** A new key is spelled like those that are there. */
function spelledLike(neighbours: Match[], name: SettingName): string {
  const endings = neighbours.map(({ ending }) => ending).join(' ');
  if (endings.includes('.')) return name;
  if (/[a-z][A-Z]/.test(endings)) return name.replace(/\.(\w)/g, (_, letter: string) => letter.toUpperCase());
  return name.replaceAll('.', /[-_]/.exec(endings)?.[0] ?? '.');
}

function placeBeside(home: Match, own: Match[], way: Way, name: SettingName, value: string): Place {
  const path = home.prefix.split('.').filter(Boolean);
  if (way === 'dotnet') return { path, ...inDotnet(name, value) };
  const neighbours = own.filter(({ prefix }) => prefix === home.prefix);
  return { path, key: way === 'raw' ? name : spelledLike(neighbours, name), value };
}

function isGuess({ homeMade, ending }: Match, client: Client): boolean {
  return Boolean(homeMade) && !(client === 'kafkajs' && KAFKAJS_KEY.test(ending));
}

function isForOtherClient(key: string, client: Client): boolean {
  return (onlyClientOf(key) ?? client) !== client;
}

function givenBy(matches: Match[], way: Way, client: Client): Given[] {
  return matches.flatMap(({ name, key, ending, entry, homeMade }): Given[] => {
    // Code sets Spring's ack mode beside the client's keys.
    const isRead =
      way !== 'raw' || name === 'ack-mode' || (key === ending && !homeMade && !isForOtherClient(key, client));
    const origin = way === 'own' || (way === 'dotnet' && homeMade) ? 'assumed' : 'written';
    return name && isRead ? [{ name, value: entry.value, origin, entry }] : [];
  });
}

/** What an application's own keys leave open, whatever their values. */
function doubtsOf(
  source: Source,
  own: Match[],
  way: Way,
  isClientChosen: boolean,
): DraftRemark<UnknownCode>[] {
  if (way === 'raw' || source.roles) return [];
  const groups = new Set(own.map(({ prefix }) => prefix));
  const soundsDeciding = (rest: string): boolean =>
    SOUNDS_DECIDING.test(rest) && !/consumer|listener|producer|mode$/i.test(rest);
  const unread = [...groups]
    .flatMap((group) =>
      under(source.entries, group).filter(({ entry }) => group !== '' || /kafka/i.test(entry.key)),
    )
    .find(({ entry, rest }) => !knownKeyAtEnd(entry.key) && soundsDeciding(rest));
  if (unread) return [{ code: 'ownKey', entry: unread.entry }];
  const address = own.find(isAddress);
  const saysMore =
    isClientChosen ||
    own.some(({ name, key }) => (name && !isConsumerSetting(name)) || key.endsWith('serializer'));
  return address && !saysMore ? [{ code: 'onlyAddress', entry: address.entry }] : [];
}

/** An application's own word may mean nothing to the client, and the client may be any. */
function rivalsOf(matches: Match[], way: Way, known?: Client): Rival[] {
  const client = known ?? 'java';
  const sure = matches.filter((match) => match.role === 'consumer' || !isGuess(match, client));
  const guess = matches.find((match) => !sure.includes(match));
  return [
    ...(guess ? [{ code: 'ownKey' as const, entry: guess.entry, given: givenBy(sure, way, client) }] : []),
    ...(known ? [] : USUAL_CLIENTS.map((other): Rival => ({ code: 'whichClient', client: other }))),
  ];
}

/** What a client is handed as it is. Python's bindings take their serializers out. */
function passedOn({ entries, syntax }: Source): Child[] {
  return under(entries, '').filter(
    ({ rest }) => !/^(|ack-mode)$/.test(rest) && !(syntax === 'code' && rest.endsWith('serializer')),
  );
}

/** librdkafka's other names for a setting, in a file for Java. */
function aliasesIn(own: Match[], client: Client): Unread[] {
  return own
    .filter(
      ({ name, key, ending }) => name && key === ending && key !== name && isForOtherClient(key, client),
    )
    .map(({ entry, name }) => ({ code: 'otherClient', entry, detail: name }));
}

function consumerMatches(matches: Match[], group: string): Match[] {
  return matches
    .filter((match) => isWithin(group, match.group))
    .filter(({ name }) => name && (isConsumerSetting(name) || name === 'ack-mode'));
}

function producerOf(
  source: Source,
  matches: Match[],
  group: string,
  consumer: Match[] | null,
  chosen?: Client,
): Draft {
  const inGroup = matches
    .filter((match) => isWithin(group, match.group))
    .toSorted((a, b) => a.group.length - b.group.length);
  const own = inGroup.filter(({ role }) => role !== 'consumer');
  const home = (own.at(-1) ?? inGroup[0] ?? matches[0]) as Match;
  const way = wayOf(source, own, group, chosen);
  const known = chosen ?? evidentClient(source, own, way);
  const client = known ?? 'java';
  const all = [...own, ...(consumer ?? [])];
  const place = (name: SettingName, value: string): Place => {
    const near = isConsumerSetting(name) ? (consumer?.[0] ?? home) : home;
    return { ...placeBeside(home, own, way, name, value), path: near.prefix.split('.').filter(Boolean) };
  };
  const isRaw = way === 'raw';
  return {
    dialect: way === 'dotnet' ? 'dotnet' : 'plain',
    name: home.entry.variable ? undefined : group || undefined,
    client,
    given: givenBy(all, way, client),
    hasConsumer: consumer !== null,
    scope: entriesUnder(source.entries, group).filter(({ key }) =>
      isRaw ? !/consumer|topic\./i.test(key) : /insync|serializer$/i.test(key) && /producer/i.test(key),
    ),
    passedOn: isRaw ? passedOn(source) : [],
    unread: isRaw ? aliasesIn(own, client) : [],
    badAcks: isRaw && client === 'librdkafka' ? /^(none|leader)$/i : undefined,
    undecided: doubtsOf(source, own, way, chosen !== undefined),
    rivals: isRaw ? [] : rivalsOf(all, way, known),
    notes: way === 'own' ? [{ code: 'matchedByEnding' }] : [],
    anchor: source.syntax === 'code' ? (own[0] ?? home).entry : home.entry,
    consumerAnchor: source.neighbour?.find(({ key }) => key.includes('.')),
    place,
  };
}

/** What a consumer's keys leave open, whatever their values. */
function consumerDoubts(source: Source, own: Match[], group: string, way: Way): DraftRemark<UnknownCode>[] {
  const near = under(source.entries, group);
  const old = near.find(({ rest }) => rest === 'zookeeper.connect')?.entry;
  if (old && !own.some(isAddress))
    return [{ code: 'notModelled', entry: old, detail: 'kafka.consumer.Consumer' }];
  if (way === 'raw' || source.roles) return [];
  const isNear = ({ key }: Entry): boolean => group !== '' || /kafka/i.test(key);
  const unread = near.find(
    ({ entry, rest }) => isNear(entry) && !knownKeyAtEnd(entry.key)?.name && SOUNDS_COMMITTING.test(rest),
  );
  if (unread) return [{ code: 'ownKey', entry: unread.entry }];
  const saysMore = own.some(({ name, key }) => name?.startsWith('enable.auto') || key.endsWith('serializer'));
  const isJavas =
    source.entries.some(({ key }) => /^(spring|micronaut)\./.test(key)) && own.some(({ name }) => name);
  return saysMore || isJavas ? [] : [{ code: 'commitLeftToCode', entry: own.at(-1)?.entry }];
}

function consumerOf(source: Source, matches: Match[], group: string, chosen?: Client): ConsumerDraft {
  const own = matches.filter((match) => match.role !== 'producer' && isWithin(group, match.group));
  const way = wayOf(source, own, group, chosen);
  // One application's producer and consumer have the same client.
  const known =
    chosen ?? evidentClient(source, [...own, ...matches.filter(({ role }) => role === 'producer')], way);
  const client = known ?? 'java';
  const home = (own.findLast((match) => match.group === group) ?? matches[0]) as Match;
  const given = givenBy(consumerMatches(matches, group), way, client);
  const isRaw = way === 'raw';
  // A properties file and a map that is filled with put() are Java's way.
  const isJavasWay = isRaw && /^(properties|code)$/.test(source.syntax);
  const draft: ConsumerDraft = {
    dialect: way === 'dotnet' ? 'dotnet' : 'plain',
    name: own.at(-1)?.entry.variable ? undefined : group || undefined,
    client,
    given: isRaw
      ? given
      : given.map((each) => ({ ...each, translate: (value) => inKafkasWords(each.name, value) })),
    scope: isRaw ? source.entries.filter(({ key }) => !/producer|topic\./i.test(key)) : [],
    passedOn: isRaw ? passedOn(source) : [],
    hasNoLastingGroup: isRandom(own.filter(({ key }) => key === 'group.id').map(({ entry }) => entry)),
    undecided: consumerDoubts(source, own, group, way),
    rivals: known || isJavasWay ? [] : [{ code: 'whichClient', client: 'librdkafka' }],
    notes: [
      ...(way === 'own' ? [{ code: 'matchedByEnding' } as const] : []),
      ...(!known && isJavasWay && !isManual(given) ? [{ code: 'javaAssumed' } as const] : []),
    ],
    anchor: source.syntax === 'code' ? (own[0] ?? home).entry : home.entry,
    place: (name, value) => placeBeside(home, own, way, name, value),
  };
  return withHabits(draft, source.entries);
}

/** A client's own keys, bare or below a prefix that the application chose. .NET's sections are such prefixes. */
export const plain: Dialect = (source, { client }) => {
  const matches = matchesOf(source.entries);
  const groups = groupsOf(matches, source);
  const [first] = groups.consumer;
  const neighbour = source.neighbour ? consumerMatches(matchesOf(source.neighbour), '') : null;
  const consumer = first === undefined ? neighbour : consumerMatches(matches, first);
  return {
    producers: groups.producer.map((group) => producerOf(source, matches, group, consumer, client)),
    consumers: groups.consumer.map((group) => consumerOf(source, matches, group, client)),
  };
};
