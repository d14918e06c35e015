import { LIMITS } from '@/lib/limits';
import { ConfigError } from '../error';
import { blanked, lineAt, type Span } from '../text';
import { readKafkaJs } from './code/kafkajs';
import { readSettingPairs } from './code/pairs';
import { readDeployments } from './deployments';
import { readJson } from './json';
import { readProperties } from './properties';
import { type Source, shifted } from './source';
import { isStartupLog, readStartupLog } from './startup-log';
import { readFlags, readVariables } from './variables';
import { readYaml } from './yaml';

const KAFKAJS = /\.producer\s*\(|\bnew Kafka\s*\(|\bTransport\.KAFKA\b|["']kafkajs["']/;
const CODE =
  /\b(put|setProperty|set|SetKey|entry|Map\.of|mapOf)\s*\(\s*["'A-Za-z]|\b(Producer|Consumer|Streams)Config(\.[A-Z]{2}|\s*[{(])|\bConfigMap\s*\{|@KafkaClient|Producer(<.{0,80}>)?\s*\(|^[ \t]*(import|using|package) [\w."{(]|^[ \t]*(const |let |var )?\w+ ?= ?\{\s*["']/m;
/** Clients with defaults of their own, on which another client's rules would give a wrong verdict. */
const UNKNOWN_CLIENT =
  /^[ \t]*(from (aio)?kafka import|import (aio)?kafka\s*$)|"github\.com\/\w+\/(sarama|kafka-go|franz-go)\b/m;
const COMMAND = /^[ \t]*(\$ )?\S*\b(java|kcat|kafkacat|docker run|kafka-console-producer(\.sh)?)\s/m;
const FENCE = /^[ \t]*(?:```|~~~).*\r?\n([\s\S]*?)^[ \t]*(?:```|~~~)/gm;
export const MAX_KEYS = 30_000;
const MAX_ITEMS = 2 * MAX_KEYS;
const MAX_FILES_DEEP = 3;

function readInner(text: string, { start, end }: Span, fileName: string, depth: number): Source[] {
  if (depth >= MAX_FILES_DEEP) return [];
  try {
    return readText(text.slice(start, end), fileName, depth + 1).map((source) => shifted(source, start));
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    // A dashboard or a script that happens to lie beside the settings need not be readable.
    if (!/kafka|acks|producer/i.test(text.slice(start, end))) return [];
    throw new ConfigError(error.code, error.line + lineAt(text, start) - 1, error.detail);
  }
}

/** Lines of `key=value`, or of `key: value`, which YAML and properties files share. */
function readLines(text: string, content: string, fileName: string, depth: number): Source[] {
  // Text copied from a wiki brings these along. They look like spaces, yet become part of the key.
  const odd = content.search(/^[^:=\n\u00a0]*[:=]?\u00a0/m);
  if (odd >= 0) throw new ConfigError('noBreakSpace', lineAt(text, odd));
  const asYaml = (): Source[] =>
    readDeployments(readYaml(text), { text, readInner: (span, name) => readInner(text, span, name, depth) });
  const isNested =
    /^[ \t]*(- )?[^\s=][^=\n]{0,200}:[ \t]*([|>&][^\n]*|#[^\n]*)?\r?\n\s*(- |[^\s=]+:(\s|$))/m.test(content);
  const assignments = content.match(/^[ \t]*((export|set|ENV|-)[ \t]+|\$env:)?[\w.%[\]-]+[ \t]*=/gm) ?? [];
  const opensWithBlock =
    /^\s*(---\s*)?(["']?[\w.%/-]+["']?:[^\n]*\n\s*)*?["']?[\w.%/-]+["']?:[ \t]*([|>][-+]?)?[ \t]*\r?\n/.test(
      content.slice(0, 2000),
    );
  if (opensWithBlock || (isNested && assignments.length === 0)) {
    if (!fileName.endsWith('.properties')) return asYaml();
  }
  const variables = assignments.filter((line) => /(export|set|ENV)\s|^[^.]*(_|[A-Z]{2})[^.]*$/.test(line));
  if (variables.length * 2 > assignments.length) return [readVariables(text)];
  if (COMMAND.test(content) && assignments.length === 0) {
    const client = /\bk(afka)?cat\s/.test(content) ? 'librdkafka' : undefined;
    return [{ syntax: 'env', entries: readFlags(content), client }];
  }
  if (assignments.length > 0 || /\.(properties|conf|config)$/.test(fileName)) return [readProperties(text)];
  try {
    const sources = asYaml();
    if (sources.some(({ entries }) => entries.length > 0)) return sources;
  } catch (error) {
    if (!(error instanceof ConfigError) || /\.ya?ml$/.test(fileName)) throw error;
  }
  return [readProperties(text)];
}

function readText(text: string, fileName: string, depth: number): Source[] {
  if (isStartupLog(text)) return readStartupLog(text.replace(/(?<=\s)#.*/g, blanked));
  // Parsers take far more memory than their text, so a file with far too many items is refused before them.
  if (text.split(/[\n,;]/, MAX_ITEMS + 1).length > MAX_ITEMS) throw new ConfigError('tooMany');
  const fenced = [...text.matchAll(new RegExp(FENCE, 'dgm'))].map((match) => match.indices?.[1] ?? [0, 0]);
  if (fenced.length > 0)
    return fenced.flatMap(([start = 0, end = 0]) => readInner(text, { start, end }, '', depth));
  const content = text.replace(/^[ \t]*(#|!|\/\/).*/gm, blanked);
  const opening = content.replace(/^\s*\/\*[\s\S]*?\*\//, '').trimStart();
  if (/^(\{(?!\{)\s*["}/]|\[\s*[{["])/.test(opening)) return readJson(text);
  if (/^[ \t]*(\$ )?curl\s/m.test(content) && content.includes('"connector.class"')) {
    return readInner(text, { start: text.search(/\{\s*"/), end: text.lastIndexOf('}') + 1 }, '', depth);
  }
  const isData =
    /\.(properties|ya?ml|conf|env)$/.test(fileName) || /^(apiVersion|services|spring):/m.test(content);
  const code = content.replace(/\s#\s.*/g, '');
  if (!isData && UNKNOWN_CLIENT.test(code) && !/confluent/.test(code)) return [];
  if (!isData && KAFKAJS.test(code) && !/@confluentinc|rdkafka/.test(code)) return readKafkaJs(text);
  if (!isData && (CODE.test(code) || /^\{\s*'/.test(opening))) return readSettingPairs(text);
  return readLines(text, content, fileName, depth);
}

/** Finds the container from the content. The file's name only settles what the content leaves open. */
export function readSources(text: string, fileName = ''): Source[] {
  if (new TextEncoder().encode(text).length > LIMITS.configurationBytes) throw new ConfigError('tooLarge');
  if (text.includes('\0') || text.split('\uFFFD').length > 4 + text.length / 10)
    throw new ConfigError('binary');
  const bom = text.startsWith('\uFEFF') ? 1 : 0;
  const sources = readText(text.slice(bom).replace(/\r(?!\n)/g, '\n'), fileName.toLowerCase(), 0);
  if (sources.reduce((sum, { entries }) => sum + entries.length, 0) > MAX_KEYS)
    throw new ConfigError('tooMany');
  return sources.map((source) => {
    const moved = shifted(source, bom);
    const [first] = moved.entries;
    if (bom && source.syntax === 'properties' && first && lineAt(text, first.at) === 1)
      first.behindBom = true;
    return moved;
  });
}
