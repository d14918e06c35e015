import { marker, ROLES } from '../containers/sightings';
import type { Role, Source } from '../containers/source';

/** Programs that take a client's keys, but give them defaults of their own. Each sign is a key, or a key's value. */
const PROGRAMS: [name: string, sign: RegExp, roles: readonly Role[]][] = [
  // Kafka's own until 2.0. librdkafka has kept most of its keys.
  ['kafka.producer.Producer', /(^|\.)(serializer\.class=kafka\.|producer\.type=a?sync$)/, ['producer']],
  ['Apache SeaTunnel', /^sink\.Kafka\w*\.(bootstrap\.servers|producer\.bootstrap\.servers)=/, ['producer']],
  ['Apache SeaTunnel', /^source\.Kafka\w*\.(bootstrap\.servers|consumer\.bootstrap\.servers)=/, ['consumer']],
  ['ksqlDB', /^ksql\.(bootstrap|service|streams|schema|listeners|logging|extension)/, ROLES],
  ['Apache Flume', /=org\.apache\.flume\.sink\.kafka\./, ['producer']],
  ['Apache Flume', /=org\.apache\.flume\.source\.kafka\./, ['consumer']],
  ['Apache Flume', /=org\.apache\.flume\.channel\.kafka\./, ROLES],
  ['Apache Samza', /=org\.apache\.samza\.system\.kafka\./, ROLES],
  ['Log4j', /appender.*=(\S*KafkaLog4jAppender|Kafka)$/, ['producer']],
];

/** The source as one that is not read, if it configures such a program. */
export function asOtherProgram(source: Source): Source | undefined {
  const found = PROGRAMS.flatMap(([name, sign, roles]) => {
    const entry = source.entries.find(({ key, value }) => sign.test(`${key}=${value.slice(0, 80)}`));
    return entry ? [{ name, entry, roles }] : [];
  });
  const [first] = found;
  if (!first) return undefined;
  const mark = marker(first.entry.at, first.entry.written, { code: 'notModelled', detail: first.name });
  return {
    ...source,
    syntax: 'unread',
    client: 'java',
    roles: found.flatMap(({ roles }) => roles),
    entries: [mark],
  };
}
