import { groupedBy } from '@/lib/collections';
import { readSources } from './containers/read';
import { type Source, shifted } from './containers/source';
import { ConfigError } from './error';
import { type ApplicationFile, applicationFile } from './spring/file-names';
import { lineAt, type Span } from './text';
import type { CheckOptions, ConfigFile } from './types';

/** One of the files that a program reads. */
export interface ProgramFile extends ApplicationFile {
  name: string;
  source: Source;
  /** It is the one that the user asked about. */
  isGiven?: boolean;
  /** Where its text ends, unless it stands inside another file. */
  end?: number;
  /** A file that cannot be read is a fault only once its profile is active. */
  error?: ConfigError;
}

/** The given file and those beside it, as one text, so that an offset is enough to find any key. */
export interface Files {
  text: string;
  /** The given file comes first. */
  spans: (Span & ConfigFile & { firstLine: number })[];
  /** A Compose file or a manifest holds several programs. */
  programs: ProgramFile[][];
}

export function programFile(name: string, source: Source): ProgramFile {
  return { name, source, rank: 0, ...applicationFile(name) };
}

function readBeside({ name, text, start, end }: Span & ConfigFile): ProgramFile {
  const empty: Source = { syntax: 'properties', entries: [] };
  const file = { ...programFile(name, empty), end };
  try {
    return { ...file, source: shifted(readSources(text, name)[0] ?? empty, start) };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const { code, line, detail } = error;
    return { ...file, error: new ConfigError(code, line, detail, [], name) };
  }
}

/** The application files that one ConfigMap holds lie beside each other. */
function innerPrograms(sources: Source[], text: string): ProgramFile[][] {
  const separators = Array.from(text.matchAll(/^---/gm), ({ index }) => index);
  const files = sources.map((source) => programFile(source.name ?? '', source));
  const ownerOf = ({ name, source }: ProgramFile): Source | number =>
    applicationFile(name) ? separators.findLastIndex((at) => at < (source.entries[0]?.at ?? 0)) : source;
  return [...groupedBy(files, ownerOf).values()];
}

export function readFiles(given: string, { fileName = '', beside = [] }: CheckOptions): Files {
  const others = beside.filter(({ name }) => name !== fileName && applicationFile(name));
  let text = '';
  const spans = [{ name: fileName, text: given }, ...others].map((file, index) => {
    if (index > 0) text += '\n';
    const [start, firstLine] = [text.length, lineAt(text, text.length)];
    text += file.text;
    return { ...file, start, end: text.length, firstLine };
  });
  const [source, ...inner] = readSources(given, fileName);
  if (!source) return { text, spans, programs: [] };
  const main = { ...programFile(fileName, source), isGiven: true, end: given.length };
  const programs = [[main, ...spans.slice(1).map(readBeside)], ...innerPrograms(inner, given)];
  return { text, spans, programs };
}

/** Turns each line of the joined text, anywhere in a result, into a file and its own line. */
export function withOwnLines<Result>(result: Result, { spans }: Files): Result {
  if (spans.length === 1) return result;
  const locate = (line: number): { name: string; line: number } => {
    const { name = '', firstLine = 1 } = spans.findLast((span) => span.firstLine <= line) ?? {};
    return { name, line: line - firstLine + 1 };
  };
  const convert = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(convert);
    if (typeof node !== 'object' || node === null) return node;
    const copy = Object.fromEntries(Object.entries(node).map(([key, value]) => [key, convert(value)]));
    if (typeof copy.line !== 'number') return copy;
    const { name, line } = locate(copy.line);
    if (copy.code === 'overridden') {
      const winner = locate(Number(copy.detail));
      copy.detail = winner.name === name ? `${winner.line}` : `${winner.line} (${winner.name})`;
    }
    return { ...copy, line, ...(name !== spans[0]?.name && { file: name }) };
  };
  return convert(result) as Result;
}
