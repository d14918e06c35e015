import { diffWordsWithSpace, FILE_HEADERS_ONLY, formatPatch } from 'diff';
import type { Fix } from './fix';

export function unifiedDiff({ hunks }: Fix, file: string): string {
  const patch = { oldFileName: file, newFileName: file, oldHeader: undefined, newHeader: undefined };
  // Formatting renumbers the hunks that it is given.
  return formatPatch({ ...patch, hunks: structuredClone(hunks) }, FILE_HEADERS_ONLY);
}

const LONGEST_LINE = 120;

/** A file on one line would be shown whole, so a long line is cut down to what differs from its counterpart. */
function differingPart(text: string, other = ''): string {
  if (text.length <= LONGEST_LINE) return text;
  const parts = diffWordsWithSpace(other, text, { maxEditLength: 200 }) ?? [];
  return parts
    .filter(({ removed }) => !removed)
    .map(({ added, value }) => (added || value.length < 20 ? value.slice(0, 2 * LONGEST_LINE) : '…'))
    .join('');
}

/** The diff for reading: each line with its number, and without the indentation that all share. */
export function diffLines({ hunks }: Fix): { sign: string; line: number; text: string }[] {
  const lines = hunks.flatMap(({ lines: changed, oldStart, newStart }) => {
    const side = (sign: string): string[] =>
      changed.filter((line) => line[0] === sign).map((line) => line.slice(1).trimEnd());
    const [old, next] = [side('-'), side('+')];
    return [
      ...old.map((text, at) => ({ sign: '-', line: oldStart + at, text: differingPart(text, next[at]) })),
      ...next.map((text, at) => ({ sign: '+', line: newStart + at, text: differingPart(text, old[at]) })),
    ];
  });
  const indent = Math.min(...lines.map(({ text }) => text.length - text.trimStart().length));
  return lines.map((line) => ({ ...line, text: line.text.slice(indent) }));
}
