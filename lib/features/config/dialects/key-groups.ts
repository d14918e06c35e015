import { onlyRoleOf } from '../clients/keys';
import type { Entry, Role, Source } from '../containers/source';
import { ConfigError } from '../error';
import { type KeyAtEnd, knownKeyAtEnd } from './spellings';

/** A client's key, bare or below a prefix that the application chose. */
export interface Match extends KeyAtEnd {
  entry: Entry;
  /** The prefix without a level such as `properties`. */
  group: string;
  role?: Role;
}

const MOST_GROUPS = 500;
const ADDRESS_KEY = /^(bootstrap\.servers|metadata\.broker\.list)$/;
/** Applications have their own words for it. */
const OWN_ADDRESS =
  /^(.*?)[._-]?(bootstrap([._-]?(servers?|address(es)?|urls?|brokers?))?|(seed[._-]?)?brokers?([._-]?(list|urls?|address(es)?|hosts?|connect))?|(?<=kafka[._-]?)(hosts?|servers?|urls?|addr(ess(es)?)?))(\.\d+)?$/i;
const WRAPPER = /(^|\.)(additional[.-]?)?(properties|props|config|configs|configuration|settings|options)$/i;
const ROLE_WORD =
  /(producer|publisher|exporters?|outputs?|\bsinks?\b)|consumer|subscriber|receivers?|inputs?|\bsources?(?=\.([\w-]+\.)?kafka)/gi;
/** Keys that topics, other libraries or the application itself have too, so they show no role. */
const COMMON =
  /^(retries|batch\.size|compression\.\w+|(request|transaction|session|socket)\.timeout\.ms|retry\.backoff(\.max)?\.ms|heartbeat\.interval\.ms|partitioner|topic\..*)$/;
const ONLY_KAFKAS =
  /^(acks|enable\.idempotence|linger\.ms|max\.in\.flight.*|transactional\.id|request\.required\.acks|message\.(timeout\.ms|send\.max\.retries)|queue\.buffering.*|auto\.offset\.reset|enable\.auto\..*|max\.poll\..*)$/;
const OTHER_BUS = /rabbit|amqp|pulsar|jms|nats|mqtt|rocketmq|activemq|celery|redis/i;
const NOT_AN_APPLICATION =
  /\badmin(.?client)?(\.|$)(?!.*(kafka|producer))|schema.?(registry|history)|database\.history|metrics?.reporter|control.center|kafka.(clusters|rest|ui)|^(kafdrop|akhq|confluent\.)/i;
const BROKER =
  /(^|^kafka\.(cfg\.)?|^spec\.kafka\.config\.)(advertised\.(listeners|host\.name)|log\.dirs|process\.roles|(broker|node)\.id|offsets\.topic\.replication\.factor|brokerconnect)$/;

export const isAddress = ({ key }: Match): boolean => ADDRESS_KEY.test(key);

function roleOf({ key, name, homeMade, prefix }: KeyAtEnd): Role | undefined {
  const byKey = name === 'ack-mode' ? 'consumer' : onlyRoleOf(homeMade && name ? name : key);
  const word = [...prefix.matchAll(ROLE_WORD)].at(-1);
  const byWord = word && (word[1] ? 'producer' : 'consumer');
  if (byWord === 'consumer' || COMMON.test(name ?? key)) return byWord;
  // A login or a client id says nothing about its place: `producer.schema.registry.ssl.key.password`.
  return byKey ?? (name || ADDRESS_KEY.test(key) ? byWord : undefined);
}

function matchOf(entry: Entry): Match[] {
  const [, before, ending = ''] = OWN_ADDRESS.exec(entry.key) ?? [];
  const isKafkas = /kafka|redpanda|bootstrap[._-]?server/i.test(entry.key) || /:909\d\b/.test(entry.value);
  const address = before !== undefined && isKafkas && { key: 'bootstrap.servers', prefix: before, ending };
  const known: KeyAtEnd | false = knownKeyAtEnd(entry.key) ?? address;
  if (!known || NOT_AN_APPLICATION.test(known.prefix)) return [];
  if (OTHER_BUS.test(known.prefix) && !/kafka/i.test(known.prefix)) return [];
  return [{ ...known, entry, group: known.prefix.replace(WRAPPER, ''), role: roleOf(known) }];
}

export function matchesOf(entries: Entry[]): Match[] {
  return entries.flatMap(matchOf);
}

export function isWithin(group: string, parent: string): boolean {
  return parent === '' || group === parent || group.startsWith(`${parent}.`);
}

/** The innermost groups that configure a Kafka client in this role. */
function groupsIn(matches: Match[], role: Role): string[] {
  const addresses = [...new Set(matches.filter(isAddress).map(({ group }) => group))];
  const isKafka = ({ group, key, ending, homeMade }: Match): boolean =>
    /kafka|redpanda/i.test(group) ||
    (!homeMade && ONLY_KAFKAS.test(key)) ||
    (group === '' && key === ending && !homeMade) ||
    (group === role && addresses.length > 0) ||
    addresses.some((address) => isWithin(group, address));
  const groups = [
    ...new Set(matches.filter((match) => match.role === role && isKafka(match)).map(({ group }) => group)),
  ];
  // `producer.acks` is a producer's, even where `producer.audit.acks` is another's.
  const standsAlone = (group: string): boolean =>
    /producer$/i.test(group) && matches.some((match) => match.group === group && match.name === 'acks');
  return groups.filter(
    (group) => standsAlone(group) || !groups.some((other) => other !== group && isWithin(other, group)),
  );
}

/** The prefixes below which the source configures producers and consumers. */
export function groupsOf(matches: Match[], source: Source): Record<Role, string[]> {
  const { roles, entries, syntax } = source;
  if (roles) {
    const groups = (role: Role): string[] => (roles.includes(role) && matches.length > 0 ? [''] : []);
    return { producer: groups('producer'), consumer: groups('consumer') };
  }
  if (entries.some(({ key }) => BROKER.test(key))) return { producer: [], consumer: [] };
  const deciding = matches.filter((match) => match.role ?? isAddress(match));
  if (new Set(deciding.map(({ group }) => group)).size > MOST_GROUPS) throw new ConfigError('tooMany');
  const [producer, consumer] = [groupsIn(matches, 'producer'), groupsIn(matches, 'consumer')];
  if (producer.length + consumer.length > 0) return { producer, consumer };
  // Nothing but an address or retries, which a producer may well be content with.
  const retries = matches.find(
    ({ name, group, ending }) =>
      name === 'retries' &&
      (/kafka/i.test(group) || (group === '' && ending === 'retries' && /^(properties|code)$/.test(syntax))),
  );
  const lone = retries ?? (syntax === 'code' ? undefined : matches.find(isAddress));
  return { producer: lone ? [lone.group] : [], consumer };
}
