import {
  diffWordsWithSpace,
  FILE_HEADERS_ONLY,
  formatPatch,
  type StructuredPatchHunk,
  structuredPatch,
} from 'diff';
import type { Change, ChangedFile } from './fix-search';
import { hiddenText } from './privacy/hidden-text';
import { applicationFile } from './spring/file-names';

export interface DiffLine {
  file: string;
  sign: string;
  line: number;
  text: string;
}

/** The real texts say which lines change, and their hidden views what those lines read. There is no context. */
function hiddenHunks({ name, before, after }: ChangedFile, discreet = false): StructuredPatchHunk[] {
  const linesOf = (text: string): string[] => text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const [old = '', next = ''] = [before, after].map((text) => `${linesOf(text).join('\n')}\n`);
  const shown = (text: string, sign: string, start: number, count: number): string[] =>
    linesOf(hiddenText(text, name, discreet))
      .slice(start - 1, start - 1 + count)
      .map((line) => sign + line);
  return structuredPatch('', '', old, next, '', '', { context: 0 }).hunks.map((hunk) => ({
    ...hunk,
    lines: [
      ...shown(before, '-', hunk.oldStart, hunk.oldLines),
      ...shown(after, '+', hunk.newStart, hunk.newLines),
    ],
  }));
}

/** For reading only: with its masks it cannot be applied. */
export function unifiedDiff({ files }: Change, pathOf: (name: string) => string): string {
  const patches = files.map((file) => ({
    oldFileName: pathOf(file.name),
    newFileName: pathOf(file.name),
    oldHeader: undefined,
    newHeader: undefined,
    hunks: hiddenHunks(file),
  }));
  return patches.map((patch) => formatPatch(patch, FILE_HEADERS_ONLY)).join('');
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

function linesOfFile(changed: ChangedFile, discreet: boolean): DiffLine[] {
  const lines = hiddenHunks(changed, discreet).flatMap(({ lines: signed, oldStart, newStart }) => {
    const side = (sign: string): string[] =>
      signed.filter((line) => line[0] === sign).map((line) => line.slice(1).trimEnd());
    const numbered = (sign: string, start: number, others: string[]): DiffLine[] =>
      side(sign).map((text, at) => ({
        file: changed.name,
        sign,
        line: start + at,
        text: differingPart(text, others[at]),
      }));
    return [...numbered('-', oldStart, side('+')), ...numbered('+', newStart, side('-'))];
  });
  const indent = Math.min(...lines.filter(({ text }) => text).map(({ text }) => text.search(/\S/)));
  return lines.map((line) => ({ ...line, text: line.text.slice(indent) }));
}

/** Each changed line with its number, and without the indentation that all of its file share. */
export function diffLines({ files }: Change, discreet: boolean): DiffLine[] {
  return files.flatMap((file) => linesOfFile(file, discreet));
}

/** The same as plain lines, for paper. Only a file that may have others beside it is named. */
export function diffText(fix: Change, discreet: boolean): { added: boolean; text: string }[] {
  return diffLines(fix, discreet).flatMap(({ file, sign, line, text }, index, lines) => [
    ...(applicationFile(file) && file !== lines[index - 1]?.file ? [{ added: false, text: file }] : []),
    { added: sign === '+', text: `${String(line).padStart(3)} ${sign} ${text}` },
  ]);
}
