import type { Entry, Source } from '../containers/source';
import { bare } from '../text';
import type { Client, SettingName } from '../types';
import type { Dialect, Draft, Given, Place, Unread } from './dialect';
import { entriesUnder, isConsumerSetting } from './keys';
import { inDotnet, type Spelling, spellingAtEnd } from './spellings';

const LIBRDKAFKA_KEY =
  /(metadatabrokerlist|requestrequiredacks|messagesendmaxretries|messagetimeoutms|saslmechanisms|sslcalocation|queuebuffering\w+|compressioncodec|batchnummessages|enableautooffsetstore|enablepartitioneof)$|^(saslusername|maxinflight|sockettimeoutms)$/;
const JAVA_KEY = /(serializer|sasljaasconfig|truststorelocation|buffermemory|maxblockms)$|^camel/;
const SERVERS = /\.?(bootstrap[._-]?servers?|metadata\.broker\.list)(\.\d+)?$/i;
const PRODUCER_SIGN =
  /\.?((key|value)[._-]?serializer|batch[._-]?size|buffer[._-]?memory|compression\.codec)$/i;
const CONSUMER_SIGN =
  /\.?(group[._-]?id|(key|value)[._-]?deserializer|auto[._-]?offset[._-]?reset|max[._-]?poll[._-]?records)$/i;
const WRAPPER = /(^|\.)(additional[.-]?)?(properties|props|config|configuration|settings|options)$/i;
/** Settings that other libraries have too. */
const COMMON: SettingName[] = [
  'retries',
  'request.timeout.ms',
  'retry.backoff.ms',
  'retry.backoff.max.ms',
  'transaction.timeout.ms',
];

interface Match {
  entry: Entry;
  /** The key before the setting's own name, and the same without a level such as `properties`. */
  prefix: string;
  group: string;
  role: 'producer' | 'consumer' | 'any';
  spelling?: Spelling;
  ending: string;
}

function matchOf(entry: Entry): Match[] {
  const setting = spellingAtEnd(entry.key);
  const sign = [SERVERS, PRODUCER_SIGN, CONSUMER_SIGN].find((pattern) => pattern.test(entry.key));
  if (!setting && !sign) return [];
  const prefix = setting?.prefix ?? entry.key.replace(sign as RegExp, '');
  const name = setting?.spelling.name;
  const isConsumer = name ? isConsumerSetting(name) || name === 'ack-mode' : sign === CONSUMER_SIGN;
  const isProducer = name
    ? !COMMON.includes(name)
    : sign === PRODUCER_SIGN && /serializer$|^[a-z]+\.[a-z]+$/i.test(entry.key);
  const role =
    isConsumer || /consumer/i.test(prefix)
      ? 'consumer'
      : isProducer || /producer/i.test(prefix)
        ? 'producer'
        : 'any';
  const ending = entry.key.slice(prefix.length).replace(/^\./, '');
  return [{ entry, prefix, group: prefix.replace(WRAPPER, ''), role, spelling: setting?.spelling, ending }];
}

function isWithin(group: string, parent: string): boolean {
  return parent === '' || group === parent || group.startsWith(`${parent}.`);
}

function producerGroups(matches: Match[], source: Source): string[] {
  const servers = matches.filter(({ entry }) => SERVERS.test(entry.key));
  const isKafka = ({ group, spelling }: Match): boolean =>
    !/rabbit|amqp|pulsar|jms|nats|admin/i.test(group) &&
    (/kafka|redpanda/i.test(group) ||
      spelling?.only !== undefined ||
      (group === 'producer' && servers.length > 0) ||
      /^(acks|enable\.idempotence|linger\.ms|max\.in.*|transactional\.id)$/.test(
        spelling && !spelling.homeMade ? spelling.name : '',
      ) ||
      (group === '' && source.syntax !== 'env') ||
      servers.some((each) => isWithin(group, each.group)));
  const groups = [
    ...new Set(
      matches.filter((match) => match.role === 'producer' && isKafka(match)).map(({ group }) => group),
    ),
  ];
  if (groups.length > 0)
    return groups.filter((group) => !groups.some((other) => other !== group && isWithin(other, group)));
  if (matches.some(({ role }) => role === 'consumer')) return [];
  // Nothing but an address or retries: a producer with its defaults, unless it is some tool's or a broker's.
  const retries = matches.find(
    (match) =>
      match.spelling?.name === 'retries' &&
      isKafka(match) &&
      (match.group !== '' || match.ending === 'retries'),
  );
  const isClient =
    source.producer || source.syntax === 'properties' || source.syntax === 'json' || source.client;
  const lone =
    retries && (source.syntax !== 'yaml' || servers.length > 0 || retries.group !== '')
      ? retries
      : isClient
        ? servers[0]
        : undefined;
  return lone ? [lone.group] : [];
}

function clientOf(source: Source, isDotnet: boolean): Client {
  const keys = source.entries.map(({ key }) => bare(key));
  if (source.client || isDotnet) return source.client ?? 'librdkafka';
  if (keys.some((key) => JAVA_KEY.test(key))) return 'java';
  if (keys.some((key) => LIBRDKAFKA_KEY.test(key))) return 'librdkafka';
  return keys.some((key) => /(idempotent|maxinflightrequests)$/.test(key)) && source.syntax === 'json'
    ? 'kafkajs'
    : 'java';
}

/** A new key is spelled like those that are there. */
function spelledLike(neighbours: Match[], name: SettingName): string {
  const endings = neighbours.map(({ ending }) => ending).join(' ');
  if (endings.includes('.')) return name;
  if (/[a-z][A-Z]/.test(endings)) return name.replace(/\.(\w)/g, (_, letter: string) => letter.toUpperCase());
  return name.replaceAll('.', /[-_]/.exec(endings)?.[0] ?? '.');
}

function draftOf(source: Source, matches: Match[], group: string, chosen?: Client): Draft {
  const own = matches.filter((match) => match.role !== 'consumer' && isWithin(group, match.group));
  const consumers = matches.filter(({ role }) => role === 'consumer');
  const consumer = consumers.filter(
    (match) => match.group === consumers[0]?.group && match.spelling && !COMMON.includes(match.spelling.name),
  );
  const home = own.findLast((match) => match.group === group) as Match;
  const isDotnet =
    own.some(({ ending }) => /^[A-Z][a-z]+([A-Z][a-z]+)*$/.test(ending)) && source.syntax !== 'properties';
  const client = chosen ?? clientOf(source, isDotnet);
  // Only keys without a prefix go to the client as they are; the application maps all others.
  const isRaw =
    group === '' && !isDotnet && !home.entry.variable && client !== 'kafkajs' && source.syntax !== 'json';
  const given: Given[] = [];
  const unread: Unread[] = [];
  for (const { entry, spelling, ending } of [
    ...own.toSorted((a, b) => a.group.length - b.group.length),
    ...consumer,
  ]) {
    if (!spelling || (isRaw && (spelling.homeMade || ending !== spelling.key))) continue;
    if (isRaw && spelling.only && spelling.only !== client)
      unread.push({ code: 'otherClient', entry, detail: spelling.name });
    else
      given.push({
        name: spelling.name,
        value: entry.value,
        origin: isRaw || (isDotnet && !spelling.homeMade) ? 'written' : 'assumed',
        entry,
      });
  }
  const place = (name: SettingName, value: string): Place => {
    const near = isConsumerSetting(name) ? (consumers[0] ?? home) : home;
    const path = near.prefix.split('.').filter(Boolean);
    if (isDotnet) return { path, ...inDotnet(name, value) };
    return {
      path,
      key: isRaw
        ? name
        : spelledLike(
            own.filter(({ prefix }) => prefix === home.prefix),
            name,
          ),
      value,
    };
  };
  return {
    dialect: isDotnet ? 'dotnet' : 'plain',
    name: home.entry.variable ? undefined : group || undefined,
    client,
    given,
    hasConsumer: consumers.length > 0,
    scope: entriesUnder(source.entries, group).filter(({ key }) =>
      isRaw ? !/consumer|topic\./i.test(key) : /insync/i.test(key) && /producer/i.test(key),
    ),
    unread,
    badAcks: isRaw && client === 'librdkafka' ? /^(none|leader)$/i : undefined,
    notes: isRaw || isDotnet ? [] : ['matchedByEnding'],
    anchor: source.syntax === 'code' ? (own[0] as Match).entry : home.entry,
    place,
  };
}

/** A client's own keys, bare or below a prefix that the application chose. .NET's sections are such prefixes. */
export const plain: Dialect = (source, { client }) => {
  const matches = source.entries.flatMap(matchOf);
  return {
    producers: producerGroups(matches, source).map((group) => draftOf(source, matches, group, client)),
    hasConsumer: matches.some(({ role }) => role === 'consumer'),
  };
};
