import type { Role } from '../containers/source';
import type { ConsumerCheck, DialectName, ProducerCheck } from '../types';
import type { Configuration } from './types';

/** How code asks for a client that its framework builds from the application's files. */
const INJECTED: [sign: RegExp, dialects: DialectName[]][] = [
  [/\bKafkaTemplate\b|@KafkaListener\b/, ['spring-boot']],
  [/@(Incoming|Outgoing|Channel)\b/, ['quarkus']],
  [/\bio\.micronaut\.configuration\.kafka\b/, ['micronaut']],
];
/** Code that builds a client, changes the framework's, or commits in its own way. */
const OWN_WAY =
  /(Kafka(Producer|Consumer|Template|Streams)|Factory)\s*(<[^;(]*>)?\s*\(|\b(Producer|Consumer|Container)(Factory|Config|Properties)|AckMode|Acknowledg|[cC]ontainerFactory|KafkaTransactions|\b(offset|error)Strategy|\b(properties|acks|transactionalId)\s*=|@(Async|Property)\b|ErrorHandler/;

/** The frameworks whose clients this code only uses. */
export function frameworksUsedBy(code: string): DialectName[] {
  return OWN_WAY.test(code) ? [] : INJECTED.flatMap(([sign, dialects]) => (sign.test(code) ? dialects : []));
}

const clientsOf = ({ check }: Configuration, role: Role): (ProducerCheck | ConsumerCheck)[] =>
  check?.[`${role}s`] ?? [];

/** By itself such code is an unknown client. Beside the framework's settings it is the client that they describe. */
export function withoutInjected(found: [Configuration, uses: DialectName[]][]): Configuration[] {
  const described = (role: Role): Set<DialectName> =>
    new Set(found.flatMap(([configuration]) => clientsOf(configuration, role).map(({ dialect }) => dialect)));
  const dialects = { producer: described('producer'), consumer: described('consumer') };
  return found.flatMap(([configuration, uses]): Configuration[] => {
    const { check } = configuration;
    if (!check) return [configuration];
    const isOwn = (role: Role) => (client: ProducerCheck | ConsumerCheck) =>
      client.dialect !== 'unread' || !uses.some((dialect) => dialects[role].has(dialect));
    const producers = check.producers.filter(isOwn('producer'));
    const consumers = check.consumers.filter(isOwn('consumer'));
    const rest = { ...configuration, check: { ...check, producers, consumers } };
    return producers.length + consumers.length > 0 ? [rest] : [];
  });
}
