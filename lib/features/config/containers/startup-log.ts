import { ConfigError } from '../error';
import { type Edit, insertion, lineEnd, lineStart } from '../text';
import type { Entry, Source } from './source';

const HEADER = /\b(\w+)Config values:/g;
/** Only a log writes these, so a block is known even where its header was not copied. */
const PRODUCER_BLOCK = /\bkey\.serializer = class |\t(transactional\.id|partitioner\.class) = null/;
const MOST_BLOCKS = 1000;
const VERSION = /Kafka version ?: ?(\d+\.\d+\.\d+)/;

export function isStartupLog(text: string): boolean {
  return text.search(HEADER) >= 0 || PRODUCER_BLOCK.test(text);
}

// A log that is kept as JSON has the whole block on one line, with `\n\t` spelled out.
const SETTING = /(?<=^|\s|\\t)([a-z][a-z\d._]{2,80}) =(?: ([^\s\\"]*)|(?=\r?\n))/g;

/** What precedes a setting on its line, without what differs from line to line, such as the time. */
function leadOf(text: string, at: number): string {
  return text.slice(lineStart(text, at), at).replace(/\d+/g, '0').replace(/\s+/g, ' ');
}

/** A block ends where its indented lines end. Lines of other containers, which Compose prefixes, may come between. */
function blockEnd(text: string, start: number, end: number): number {
  const offset = text.slice(start, end).search(SETTING);
  if (offset < 0) return start;
  let last = lineEnd(text, start + offset);
  if (start > 0 && last === lineEnd(text, start)) return Math.min(last, end);
  const lead = leadOf(text, start + offset);
  const container = /^\S+ \|/.exec(lead)?.[0] ?? '';
  const base = last;
  for (const { 0: line, index } of text.slice(base, end).matchAll(/^.*\S.*$/gm)) {
    if (!leadOf(line, line.length).startsWith(container)) continue;
    const at = line.search(/(?<=^|\s)[a-z][\w.]+ =( |$)/);
    if (at < 0 || leadOf(line, at) !== lead) break;
    last = base + index + line.length;
  }
  return last;
}

function blockEntries(text: string, start: number, end: number, role: string): Entry[] {
  const block = text.slice(start, blockEnd(text, start, end));
  const entries = Array.from(block.matchAll(SETTING), (match): Entry => {
    const [whole, key = '', value = ''] = match;
    const at = start + match.index;
    const valueEnd = at + whole.length;
    return {
      key: `${role}.${key}`,
      written: key,
      value,
      at,
      span: { start: valueEnd - value.length, end: valueEnd },
      write: (next) => next,
      add(_path, pairs): Edit {
        const lead = text.endsWith('\\t', at) ? '\\n\\t' : `\n${text.slice(lineStart(text, at), at)}`;
        return insertion(valueEnd, pairs.map((pair) => lead + pair.join(' = ')).join(''));
      },
    };
  });
  // The client prints each key once.
  return [...new Map(entries.toReversed().map((entry) => [entry.key, entry])).values()].toReversed();
}

/** The blocks that the Java client logs as it starts. Each producer goes with the first consumer. */
export function readStartupLog(text: string): Source[] {
  const headers = Array.from(text.matchAll(HEADER), ({ 1: name = '', index }) => ({ name, index }));
  if (headers.length > MOST_BLOCKS) throw new ConfigError('tooMany');
  const starts = headers.length > 0 ? headers : [{ name: 'Producer', index: 0 }];
  const anyVersion = VERSION.exec(text)?.[1];
  const sources = starts.flatMap(({ name, index }, position): Source[] => {
    const role = name.toLowerCase();
    if (role !== 'producer' && role !== 'consumer') return [];
    const end = starts[position + 1]?.index ?? text.length;
    const version = VERSION.exec(text.slice(index, end))?.[1] ?? anyVersion;
    return [{ syntax: 'log', roles: [role], entries: blockEntries(text, index, end, role), version }];
  });
  const neighbour = sources.find(({ roles }) => roles?.includes('consumer'))?.entries;
  return sources.map((source) => ({ ...source, neighbour }));
}
