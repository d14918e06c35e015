import { ROLES } from '../containers/sightings';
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

const FACTORY: Record<Role, RegExp> = {
  producer: /\bDefaultKafkaProducerFactory\s*[<(]/,
  consumer: /\bDefaultKafkaConsumerFactory\s*[<(]/,
};

/** A configuration, and what its code has to do with a framework. */
export interface Wired {
  configuration: Configuration;
  /** The frameworks whose clients it only uses. */
  uses: DialectName[];
  /** The clients that it builds in Spring Boot's place. */
  provides: Role[];
}

export function wiringOf(code: string): Omit<Wired, 'configuration'> {
  return {
    uses: OWN_WAY.test(code) ? [] : INJECTED.flatMap(([sign, dialects]) => (sign.test(code) ? dialects : [])),
    provides: ROLES.filter((role) => FACTORY[role].test(code)),
  };
}

const clientsOf = ({ check }: Configuration, role: Role): (ProducerCheck | ConsumerCheck)[] =>
  check?.[`${role}s`] ?? [];

/** The frameworks whose client of this role is listed already. */
function described(found: Wired[], role: Role): Set<DialectName> {
  return new Set(
    found.flatMap(({ configuration, provides }) =>
      clientsOf(configuration, role).map(({ dialect }) =>
        provides.includes(role) ? 'spring-boot' : dialect,
      ),
    ),
  );
}

/** The clients that code takes from Spring Boot, and that no key names. */
export function leftToDefaults(found: Wired[]): Role[] {
  const users = found.filter(({ uses }) => uses.includes('spring-boot'));
  return ROLES.filter(
    (role) =>
      !described(found, role).has('spring-boot') &&
      users.some(({ configuration }) => clientsOf(configuration, role).length > 0),
  );
}

/** By itself such code is an unknown client. Beside the framework's settings it is the client that they describe. */
export function withoutInjected(found: Wired[]): Configuration[] {
  const dialects = { producer: described(found, 'producer'), consumer: described(found, 'consumer') };
  return found.flatMap(({ configuration, uses }): Configuration[] => {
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
