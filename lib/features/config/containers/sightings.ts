import { insertion, withoutCommentLines } from '../text';
import type { ClientName } from '../types';
import type { Doubt, Entry, Role, Source } from './source';

export const ROLES = ['producer', 'consumer'] as const;

/** What shows that a text has a producer, and a consumer. */
export type RoleSigns = Record<Role, RegExp>;

/** An entry that is no setting, and only marks a place, such as that of a doubt. */
export function marker(at: number, written: string, doubt?: Doubt): Entry {
  const span = { start: at, end: at };
  return { key: '', written, value: '', at, span, doubt, write: () => '', add: () => insertion(at, '') };
}

export function sighting(role: Role, client: ClientName, entry: Entry): Source {
  return { syntax: 'unread', roles: [role], client, entries: [entry] };
}

/** One source for each role that the text shows. */
export function sightings(text: string, signs: RoleSigns, client: ClientName, doubt: Doubt): Source[] {
  return ROLES.flatMap((role) => {
    const found = signs[role].exec(text);
    return found
      ? [sighting(role, client, marker(found.index, /[\w.-]+/.exec(found[0])?.[0] ?? '', doubt))]
      : [];
  });
}

const IN_DATA: RoleSigns = {
  producer:
    /producer|\b(required.?)?acks\b|KafkaAppender|<Kafka\b|\bsinks?\b|\boutputs?\b|outbound|\bexporters?\b|\bINSERT INTO\b/i,
  consumer:
    /consumer|group[._-]?id\b(?!>)|auto[._-]?offset|scan\.startup|\binputs?\b|inbound|\breceivers?\b/i,
};
const KAFKA_SIGN =
  /bootstrap[._-]?servers?|metadata\.broker\.list|kafka[\w.-]{0,20}(brokers?|hosts?|servers?)\b|kafka[.\s{:"-]{1,30}(producer|consumer|brokers)|kafka-clients\s*[{.]|(in|out)puts\.kafka|\bkafka[\s:=]{0,9}\{|\bkafka:(\/\/|[\w.{}-]+\?)|enable\.idempotence|linger\.ms|auto\.offset\.reset|enable\.auto\.commit|\.(de)?serializer\b.{0,30}kafka/i;
/** Kafka's own tools for topics and groups neither produce nor consume. */
export const ADMIN_TOOL = /\bkafka-(topics|acls|configs|consumer-groups|broker-api-versions|storage)\b/;
const BROKER =
  /advertised[._]?(listeners|host)|\blog\.dirs|process[._]roles|^kind: ["']?Kafka(Topic|User|NodePool)?["']?\s*$|image: \S*(kafka|redpanda)/im;

/** For data that names Kafka's brokers or a client's keys in a form that is not read. Where it shows no role, it may well produce. */
export function sightingsInData(text: string, doubt: Doubt): Source[] {
  const sign = KAFKA_SIGN.exec(text);
  if (!sign) return [];
  const found = sightings(text, IN_DATA, 'other', doubt);
  return found.length > 0 ? found : [sighting('producer', 'other', marker(sign.index, '', doubt))];
}

/** For a file in which nothing was recognised, so that one which names Kafka's brokers does not pass in silence. */
export function lastResort(text: string, sources: Source[]): Source[] {
  const content = withoutCommentLines(text);
  const isCode = sources.length > 0 && sources.every(({ syntax }) => syntax === 'code');
  return isCode || BROKER.test(content) || ADMIN_TOOL.test(content)
    ? []
    : sightingsInData(content, { code: 'notRecognised' });
}
