export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** An edit that overlaps an earlier one is dropped. */
export function applyEdits(text: string, edits: Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done) continue;
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Before the line break, whichever kind it is. */
export function lineEnd(text: string, offset: number): number {
  const next = text.indexOf('\n', offset);
  if (next < 0) return text.length;
  return text[next - 1] === '\r' && next > offset ? next - 1 : next;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** What puts the next item below the one at `offset`, or beside it if that one does not begin its line. */
export function gapBefore(text: string, offset: number): string {
  const lead = text.slice(lineStart(text, offset), offset);
  return lead.trim() === '' ? `\n${lead}` : ' ';
}

export function unquoted(text: string): string {
  return text.replace(/^(["'`])(.*)\1$/s, '$2');
}

/** `value` in the quotes that `old` has, if any. */
export function quotedLike(old: string, value: string): string {
  const quote = /^["']/.exec(old)?.[0] ?? '';
  return quote + value + quote;
}

/** The same length and line breaks, so that every offset stays true. */
export function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

export const withoutCommentLines = (text: string): string => text.replace(/^[ \t]*(#|!|\/\/).*/gm, blanked);

/** What is left of a key in any of its spellings: kebab-case, camelCase, dotted or as a variable. */
export function bare(key: string): string {
  return key.toLowerCase().replace(/[^a-z0-9]/g, '');
}

/** The items between commas, without the spaces around them. */
export function splitNames(text = ''): string[] {
  return text.split(',').flatMap((name) => name.trim() || []);
}

export const below = (prefix: string | undefined, key: string): string => (prefix ? `${prefix}.${key}` : key);
