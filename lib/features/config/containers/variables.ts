import { type Edit, insertion, lineEnd, quotedLike, unquoted } from '../text';
import { readJson } from './json';
import { dotted, type Entry, type Pair, type Source, shifted } from './source';

/** `A_B_C` means a.b.c; .NET's `A__BC` keeps its case; a name with dots stays as it is. */
export function variableKey(name: string): Pick<Entry, 'key' | 'written' | 'variable'> {
  if (name.includes('.')) return { key: dotted(name), written: name };
  if (/[a-z]__|__[A-Z][a-z]/.test(name)) return { key: name.replaceAll('__', '.'), written: name };
  return { key: name.toLowerCase().replace(/[_-]+/g, '.'), written: name, variable: true };
}

/** The pairs as variables that are spelled like their neighbour. */
export function asVariables(neighbour: string, path: string[], pairs: Pair[]): Pair[] {
  return pairs.map(([key, value]): Pair => {
    const segments = [...path, key];
    if (neighbour.includes('.')) return [segments.join('.'), value];
    if (!variableKey(neighbour).variable) return [segments.join('__'), value];
    const name = segments.join(neighbour.includes('__') ? '__' : '_');
    return [name.replace(/[.-]/g, '_').toUpperCase(), value];
  });
}

const FLAG =
  /(?<![^\s"'])(-D|--(?=\w+\.)|-X[ \t]+|--producer-property[ \t=]+|(?:-e|--env)[ \t]+(?=[A-Z]))([\w.[\]%-]+)=("[^"\n]*"|'[^'\n]*'|[^\s"']*)/g;

/** The console producer's own flag for acks. */
const ACKS_FLAG = /(--)(request-required-acks)[ \t=]+(\S+)/g;

/** Settings on a command line, such as `-Dspring.kafka.producer.acks=1`. `base` is where `text` begins. */
export function readFlags(text: string, base = 0): Entry[] {
  return [...text.matchAll(FLAG), ...text.matchAll(ACKS_FLAG)].map((match): Entry => {
    const [whole, flag = '', name = '', raw = ''] = match;
    const end = base + match.index + whole.length;
    const isAcksFlag = name === 'request-required-acks';
    const lead = isAcksFlag ? '--producer-property ' : flag;
    const isVariable = /^(-e|--env)/.test(flag);
    return {
      ...(isVariable ? variableKey(name) : { key: isAcksFlag ? 'acks' : dotted(name), written: name }),
      value: unquoted(raw),
      at: base + match.index,
      span: { start: end - raw.length, end },
      write: (value) => quotedLike(raw, value),
      add(path, pairs): Edit {
        const named = asVariables(isVariable ? name : '.', path, pairs);
        return insertion(end, named.map(([key, value]) => ` ${lead}${key}=${value}`).join(''));
      },
    };
  });
}

/** The properties in SPRING_APPLICATION_JSON, which beat the other variables. */
export function jsonIn(text: string, variables: Entry[]): Entry[] {
  const span = variables.find(({ key }) => key === 'spring.application.json')?.span;
  const raw = span ? text.slice(span.start, span.end) : '';
  const from = raw.search(/\{\s*\\?"/);
  if (!span || from < 0) return [];
  // Escaped quotes lose their backslash to a space before the quote that opens, and after the one that closes.
  const json = raw.slice(from, raw.lastIndexOf('}') + 1).replace(/\\"([^"]*)\\"/g, ' "$1" ');
  const entries = readJson(json).flatMap((source) => shifted(source, span.start + from).entries);
  return raw.includes('\\"') ? entries.map(escaping) : entries;
}

function escaping(entry: Entry): Entry {
  const escaped = (json: string): string => json.replaceAll('"', '\\"');
  const wider = { start: entry.span.start - 1, end: entry.span.end + 1 };
  const isText = entry.write('1') !== '1';
  return {
    ...entry,
    span: isText ? wider : entry.span,
    write: (value) => escaped(entry.write(value)),
    add(path, pairs): Edit {
      const { start, text } = entry.add(path, pairs);
      return insertion(start - 1, escaped(text));
    },
  };
}

const ASSIGNMENT =
  /^([ \t]*(?:(?:export|set|ENV|-)[ \t]+|\$env:)?)([A-Za-z_][\w.]*)[ \t]*=[ \t]*("(?:[^"\\]|\\[\s\S])*"|'[^']*'|.*)/gm;

/** A .env file or a shell script. Flags inside a value, as in JAVA_OPTS, come last because they win. */
export function readVariables(text: string): Source {
  const flags: Entry[] = [];
  const entries = Array.from(text.matchAll(ASSIGNMENT), (match): Entry => {
    const [whole, lead = '', name = '', rest = ''] = match;
    const raw = /^["']/.test(rest) ? rest : rest.replace(/(^|\s)#.*/, '').trimEnd();
    const start = match.index + whole.length - rest.length;
    flags.push(...readFlags(raw, start));
    return {
      ...variableKey(name),
      value: unquoted(raw).trim(),
      at: match.index,
      span: { start, end: start + raw.length },
      write: (value) => quotedLike(raw, value),
      add(path, pairs): Edit {
        const lines = asVariables(name, path, pairs).map(([key, value]) => `\n${lead}${key}=${value}`);
        return insertion(lineEnd(text, start + raw.length), lines.join(''));
      },
    };
  });
  return { syntax: 'env', entries: [...entries, ...flags, ...jsonIn(text, entries)] };
}
