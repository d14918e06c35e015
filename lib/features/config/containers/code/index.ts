import { blanked } from '../../text';
import { marker, sighting, sightings } from '../sightings';
import type { Doubt, Source } from '../source';
import { readCalls } from './calls';
import { readFlink } from './flink';
import { readKafkaJs } from './kafkajs';
import { HANDLER } from './kafkajs-handler';
import { IN_CODE, type Library, libraryOf } from './libraries';
import { readSettingMaps } from './maps';
import { readNest } from './nest';
import { type Code, readCode } from './tokens';

export const CODE_EXTENSION =
  /\.(java|kts?|scala|groovy|clj|cs|fs|vb|py|go|rs|[cm]?[jt]sx?|rb|php|c|cc|cpp|h|hpp|exs?|erl|swift|dart|lua)$/;
const CONTENT =
  /\b(put|setProperty|set|SetKey|entry|Map\.of|mapOf)\s*\(\s*["'A-Za-z]|\b(Producer|Consumer|Streams)Config(\.[A-Z]{2}|\s*[{(])|\bConfigMap\s*\{|@Kafka(Client|Listener)|(Producer|Consumer)(<.{0,80}>)?\s*\(|\.(producer|consumer)\s*\(|\bnew Kafka\s*\(|\bTransport\.KAFKA\b|\bKafkaSink\s*\.\s*(<|builder)|\brequire[ (]["']|^[ \t]*(import|using|package|use) [\w."{(*]|^[ \t]*from [\w.]+ import |^[ \t]*(const |let |var )?\w+ ?= ?\{\s*["']|^<\?php|\brd_kafka_\w+\(|\b(sarama|kgo)\.[A-Z]|\bkafka\.(Writer|(Writer|Reader)Config)\s*\{/m;
const IMPORT = /^[ \t]*(import|using|use|from|package)\b[^\n;=({]*(\{[^}]*\}[^\n;]*|\([^)]*\))?(?=;|\r?$)/gm;
/** About 3,000 lines. Following a map takes a walk through its file for each mention. */
const MOST_TOKENS = 20_000;
const NAMES_KAFKA = /kafka|bootstrap[._-]?servers|sarama|\bbrod\b|\bkaffe\b|\bkgo\./i;
const ADDRESS = /bootstrap[._-]?servers|brokers\b|sarama\.NewConfig|["']kafka["']/i;
/** A client that only manages topics neither produces nor consumes. */
const ADMIN = /Admin|\.admin\(|\bkadm\b|CreateTopics|NewTopic/;

export function isCode(content: string, fileName: string): boolean {
  return (
    CODE_EXTENSION.test(fileName) ||
    CONTENT.test(content.replace(/\s#\s.*/g, '')) ||
    /^\s*\{\s*'/.test(content)
  );
}

/** The text without its comments and, for `isKept`, without its strings; every offset stays true. */
function textOf({ text, tokens }: Code, isKept: (text: string) => boolean): string {
  let result = '';
  for (const token of tokens) {
    if (token.kind === 'string' && !isKept(token.text)) continue;
    result += blanked(text.slice(result.length, token.start)) + token.text;
  }
  return result;
}

/** Null if the code is too much to follow. */
function readSettings(code: Code, library?: Library): Source[] | null {
  if (library?.language) {
    const called = readCalls(code.text, library.language);
    // A program may have a second client, such as one for its topics.
    return (
      called && [
        ...called,
        ...(/confluent[_-]kafka/.test(code.text) ? readSettingMaps(code, 'librdkafka') : []),
      ]
    );
  }
  const isKafkaJs = library
    ? library.client === 'kafkajs'
    : /\.(producer|consumer)\s*\(/.test(code.text) || HANDLER.test(code.text);
  if (isKafkaJs) return [...readNest(code), ...readKafkaJs(code)];
  // A pasted dictionary has no import, but only librdkafka's bindings take one.
  const isDictionary = /["'][a-z.]+["']\s*:/.test(code.text) && !/\bput\s*\(/.test(code.text);
  return readSettingMaps(code, library?.client ?? (isDictionary ? 'librdkafka' : undefined));
}

/** Why the settings are not read at all. */
function doubtAbout({ tokens }: Code, library?: Library): Doubt | undefined {
  if (library && !library.isRead && !library.language) return { code: 'notModelled', detail: library.name };
  return tokens.length > MOST_TOKENS ? { code: 'codeTooLong' } : undefined;
}

/** The clients that the code shows in any role, whatever their settings. */
function clientsSeen(code: Code, withStrings: string, library?: Library, doubt?: Doubt): Source[] {
  const statements = textOf(code, (string) => /^.kafka\b/.test(string)).replace(IMPORT, blanked);
  const { client = 'other', producer = IN_CODE.producer, consumer = IN_CODE.consumer } = library ?? {};
  const seen = sightings(statements, { producer, consumer }, client, doubt ?? { code: 'settingsElsewhere' });
  const address = (library ? ADDRESS : /bootstrap[._-]?servers/i).exec(withStrings);
  if (seen.length > 0 || !address || ADMIN.test(statements)) return seen;
  const role =
    /consumer|group.?id/i.test(withStrings) && !/produce/i.test(withStrings) ? 'consumer' : 'producer';
  return [sighting(role, client, marker(address.index, '', doubt ?? { code: 'onlyAddress' }))];
}

/** Source code is read, never run. A client that it uses and whose settings are not found is listed all the same. */
export function readSourceCode(text: string): Source[] {
  const code = readCode(text);
  const withStrings = textOf(code, () => true);
  // C's includes look like comments.
  const library = libraryOf([withStrings, ...(text.match(/^#include.*/gm) ?? [])].join('\n'));
  const known = doubtAbout(code, library);
  const found = known ? null : readSettings(code, library);
  const doubt = found ? undefined : (known ?? { code: 'codeTooLong' });
  // Of Flink, only the sink is read.
  const sinks = library?.name === 'Apache Flink' && code.tokens.length <= MOST_TOKENS ? readFlink(code) : [];
  const read = found ?? sinks;
  const readRoles = read.flatMap(({ roles = [] }) => roles);
  const seen = NAMES_KAFKA.test(text) ? clientsSeen(code, withStrings, library, doubt) : [];
  // What merely names an address adds nothing to a client that was read.
  const more = seen.filter(
    ({ roles = [], entries }) =>
      !roles.some((role) => readRoles.includes(role)) && (read.length === 0 || entries[0]?.written),
  );
  return read.length + more.length > 0 ? [...read, ...more] : [{ syntax: 'code', entries: [] }];
}
