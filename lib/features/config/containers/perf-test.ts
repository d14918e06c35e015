import { type Edit, insertion, quotedLike, unquoted } from '../text';
import { marker, sighting } from './sightings';
import type { Entry, Pair, Source } from './source';

/** A shell's words, up to the first operator or comment. A manual's `<your broker>` is one word. */
const WORD =
  /(?:"[^"]*"|'[^']*'|\$\(+[^)]*\)+|<\w[^<>\n]*\w>|\$\{[^}]*\}|[^\s"'\\;|&<>#`)]|(?<=\S)#)+|(?<end>[;|&<>#`)"'])/g;
const PROPERTIES = /^--(producer-props|command-property)$/;
const SETTINGS_FILE = /^--(producer\.config|command-config)\b/;
/** Either flag makes the tool send in transactions. */
const TRANSACTIONS = /^--(transactional-id|transaction-duration-ms)$/;

interface Word {
  text: string;
  start: number;
}

function wordsOf(line: string, base: number): Word[] {
  const all = [...line.matchAll(WORD)];
  const end = all.findIndex(({ groups }) => groups?.end);
  const words = all
    .slice(1, end < 0 ? undefined : end)
    .map(({ 0: text, index }) => ({ text, start: base + index }));
  // The 2 of `2>&1` is no argument.
  return words.at(-1)?.text === '2' && all[end]?.[0] === '>' ? words.slice(0, -1) : words;
}

function pairEntry({ text, start }: Word): Entry | undefined {
  const [, quote = '', key, raw = ''] = /^(["']?)([a-z][\w.]*)=(.*)\1$/s.exec(text) ?? [];
  if (key === undefined) return undefined;
  const end = start + text.length;
  const add = (_: string[], pairs: Pair[]): Edit =>
    insertion(end, pairs.map((pair) => ` ${pair.join('=')}`).join(''));
  const span = { start: end - quote.length - raw.length, end: end - quote.length };
  return {
    key,
    written: key,
    value: unquoted(raw),
    at: start,
    span,
    write: (next) => quotedLike(raw, next),
    add,
  };
}

/** A run of kafka-producer-perf-test, which hands its pairs to a producer and has no defaults of its own. */
export function readPerfTest(line: string, base: number, tool: string): Source {
  const elsewhere = sighting('producer', 'java', marker(base, tool, { code: 'settingsElsewhere' }));
  const pairs: Entry[] = [];
  const flags: Entry[] = [];
  let flag = '';
  for (const word of wordsOf(line, base)) {
    const isFlag = word.text.startsWith('--');
    // A variable that is no flag's value may hold any further arguments.
    const isOpen = flag === '' && /^"?\$/.test(word.text);
    if (
      SETTINGS_FILE.test(word.text) ||
      isOpen ||
      /^--(producer-props|command-property|transaction[\w-]+)=/.test(word.text)
    )
      return elsewhere;
    if (isFlag) flag = word.text;
    else if (PROPERTIES.test(flag)) {
      const entry = pairEntry(word);
      if (!entry) return elsewhere;
      pairs.push(entry);
    } else {
      if (TRANSACTIONS.test(flag))
        flags.push({ ...marker(word.start, flag), key: 'transactional.id', value: 'generated' });
      flag = '';
    }
  }
  if (pairs.length === 0) return elsewhere;
  return {
    syntax: 'env',
    framework: 'perf-test',
    client: 'java',
    roles: ['producer'],
    entries: [...pairs, ...flags],
  };
}
