import { type Edit, insertion, lineStart } from '../text';
import type { Entry, Source } from './source';

const HEADER = /\b(\w+)Config values:/g;
/** Only a log writes these, so a block is known even where its header was not copied. */
const PRODUCER_BLOCK = /\bkey\.serializer = class |\t(transactional\.id|partitioner\.class) = null/;

export function isStartupLog(text: string): boolean {
  return text.search(HEADER) >= 0 || PRODUCER_BLOCK.test(text);
}

// A log that is kept as JSON has the whole block on one line, with `\n\t` spelled out.
const SETTING = /(?<=^|\s|\\t)([a-z][a-z\d.]{2,80}) = ([^\s\\"]*)/g;

function blockEntries(text: string, start: number, end: number, role: string): Entry[] {
  return Array.from(text.slice(start, end).matchAll(SETTING), (match): Entry => {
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
}

/** The blocks that the Java client logs as it starts. Each producer goes with the first consumer. */
export function readStartupLog(text: string): Source[] {
  const version = /Kafka version ?: ?(\d+\.\d+\.\d+)/.exec(text)?.[1];
  const headers = [...text.matchAll(HEADER)];
  if (headers.length === 0)
    return [{ syntax: 'log', entries: blockEntries(text, 0, text.length, 'producer'), version }];
  const blocks = (role: string): Entry[][] =>
    headers.flatMap((header, index) =>
      header[1]?.toLowerCase() === role
        ? [blockEntries(text, header.index, headers[index + 1]?.index ?? text.length, role)]
        : [],
    );
  const [consumer = []] = blocks('consumer');
  return blocks('producer').map((entries) => ({
    syntax: 'log',
    entries: [...entries, ...consumer],
    version,
  }));
}
