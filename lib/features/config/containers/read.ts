import { LIMITS } from '@/lib/limits';
import { ConfigError } from '../error';
import { blanked, lineAt, type Span, withoutCommentLines } from '../text';
import { isCode, readSourceCode } from './code';
import { readCommands, withoutTools } from './commands';
import { readDeployments } from './deployments';
import { formatOf } from './formats';
import { readHocon } from './hocon';
import { readJson } from './json';
import { readProperties } from './properties';
import { marker, sighting, sightingsInData } from './sightings';
import { type Source, shifted } from './source';
import { isStartupLog, readStartupLog } from './startup-log';
import { readVariables } from './variables';
import { readYaml } from './yaml';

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
    readDeployments(readYaml(text), text, (span, name) => readInner(text, span, name, depth));
  const isNested =
    /^[ \t]*(- )?[^\s=][^=\n]{0,200}:[ \t]*([|>&][^\n]*|#[^\n]*)?\r?\n\s*(- |[^\s=]+:(\s|$))/m.test(content);
  // A command's further lines may look like keys.
  const assignments =
    withoutTools(content).match(/^[ \t]*((export|set|ENV|-)[ \t]+|\$env:)?[\w.%[\]-]+[ \t]*=/gm) ?? [];
  const opensWithBlock =
    /^\s*(---\s*)?(["']?[\w.%/-]+["']?:[^\n]*\n\s*)*?["']?[\w.%/-]+["']?:[ \t]*([|>][-+]?)?[ \t]*\r?\n/.test(
      content.slice(0, 2000),
    );
  const looksLikeYaml = opensWithBlock || (isNested && assignments.length === 0);
  if (looksLikeYaml && !fileName.endsWith('.properties')) return asYaml();
  const variables = assignments.filter((line) => /(export|set|ENV)\s|^[^.]*(_|[A-Z]{2})[^.]*$/.test(line));
  if (variables.length * 2 > assignments.length)
    return readCommands(content, readVariables(withoutTools(text)).entries);
  const commands = /\.(properties|ya?ml)$/.test(fileName) ? [] : readCommands(content);
  if (commands.length > 0)
    return [...commands, ...(assignments.length > 0 ? [readProperties(withoutTools(text))] : [])];
  if (assignments.length > 0 || /\.(properties|conf|config)$/.test(fileName)) return [readProperties(text)];
  try {
    const sources = asYaml();
    if (sources.some(({ entries }) => entries.length > 0)) return sources;
  } catch (error) {
    if (!(error instanceof ConfigError) || /\.ya?ml$/.test(fileName)) throw error;
  }
  return [readProperties(text)];
}

/** The JSON objects in a script that registers connectors. One that the shell still has to complete is not read. */
function readConnectors(text: string, depth: number): Source[] {
  const spans: Span[] = [];
  let [level, start] = [0, 0];
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (level === 0 && !/^\{\s*"/.test(text.slice(index, index + 200))) continue;
    if (level === 0) start = index;
    level += brace === '{' ? 1 : -1;
    if (level === 0) spans.push({ start, end: index + 1 });
  }
  return spans
    .filter((span) => text.slice(span.start, span.end).includes('"connector.class"'))
    .flatMap((span) => {
      try {
        return readInner(text, span, '', depth);
      } catch (error) {
        if (!(error instanceof ConfigError)) throw error;
        const role = /sink/i.test(text.slice(span.start, span.end)) ? 'consumer' : 'producer';
        return [sighting(role, 'java', marker(span.start, '', { code: 'notRecognised' }))];
      }
    });
}

/** Undefined for the many other formats that have blocks in braces. */
function asHocon(text: string): Source | undefined {
  try {
    return readHocon(text);
  } catch (error) {
    const isAlpakkas = text.includes('kafka-clients') && /^[ \t]*(akka|pekko)\b/m.test(text);
    if (!(error instanceof ConfigError) || isAlpakkas) throw error;
    return undefined;
  }
}

function readText(text: string, fileName: string, depth: number): Source[] {
  if (isStartupLog(text)) return readStartupLog(text.replace(/(?<=\s)#.*/g, blanked));
  // Parsers take far more memory than their text, so a file with far too many items is refused before them.
  if (text.split(/[\n,;]/, MAX_ITEMS + 1).length > MAX_ITEMS) throw new ConfigError('tooMany');
  const fenced = [...text.matchAll(new RegExp(FENCE, 'dgm'))].map((match) => match.indices?.[1] ?? [0, 0]);
  if (fenced.length > 0)
    return fenced.flatMap(([start = 0, end = 0]) => readInner(text, { start, end }, '', depth));
  const content = withoutCommentLines(text);
  const opening = content.replace(/^\s*\/\*[\s\S]*?\*\//, '').trimStart();
  if (/^(\{(?!\{)\s*["}/]|\[\s*(\[(?![a-z])|[{"]))/.test(opening)) return readJson(text);
  const isData =
    /\.(properties|ya?ml|env)$/.test(fileName) || /^(apiVersion|services|spring):/m.test(content);
  if (isData) return readLines(text, content, fileName, depth);
  const format = formatOf(content, fileName);
  if (!/\.(conf|xml|k?sql|tf|sh)$/.test(fileName) && format !== 'XML' && isCode(content, fileName))
    return readSourceCode(text);
  const hocon = format === 'HOCON' ? asHocon(text) : undefined;
  if (hocon) return [hocon];
  if (format === 'HOCON' && content.includes('"connector.class"')) return readConnectors(text, depth);
  if (format === 'HOCON') return sightingsInData(content, { code: 'notRecognised' });
  if (format)
    return sightingsInData(content.replace(/<!--[\s\S]*?(-->|$)/g, blanked), {
      code: 'formatNotRead',
      detail: format,
    });
  if (content.includes('"connector.class"')) return readConnectors(text, depth);
  return readLines(text, content, fileName, depth);
}

/** Finds the container from the content. The file's name only settles what the content leaves open. */
export function readSources(text: string, fileName = ''): Source[] {
  if (new TextEncoder().encode(text).length > LIMITS.configurationBytes) throw new ConfigError('tooLarge');
  if (text.includes('\0') || text.split('\uFFFD').length > 4 + text.length / 10)
    throw new ConfigError('binary');
  const bom = text.startsWith('\uFEFF') ? 1 : 0;
  const sources = readText(
    text.slice(bom).replace(/\r(?!\n)/g, '\n'),
    fileName.toLowerCase().replace(/\.txt$/, ''),
    0,
  );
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
