import { lineStart } from '../../text';
import { type Code, parentOf, textAt } from './tokens';

/** Token indexes; the end lies after the last. */
export interface Range {
  from: number;
  to: number;
}

const CONDITION = /^(if|else|elif|unless|case|when|switch|match|for|foreach|while|catch|except|forEach)$/;
const JOINS_BRANCHES = /^(\?[?.]?|&&|\|\||and|or)$/;

export const contains = ({ from, to }: Range, index: number): boolean => index >= from && index < to;

function indentAt({ text, tokens }: Code, index: number): number {
  const start = tokens[index]?.start ?? 0;
  return /^[ \t]*/.exec(text.slice(lineStart(text, start), start))?.[0].length ?? 0;
}

/** The token before `index` at the same depth. A pair of brackets counts as its opening one. */
function previous({ tokens }: Code, index: number): number {
  return tokens[index - 1]?.open ?? index - 1;
}

/** Where the statement or list item begins that holds `index` at its own depth. `if (…)` before it is part of it. */
export function statementStart(code: Code, index: number): number {
  let start = index;
  while (start - 1 > parentOf(code, index)) {
    const before = previous(code, start);
    if (/^[;,]$/.test(textAt(code, before))) break;
    const continues =
      /^[.{?:+]$/.test(textAt(code, start)) ||
      /^([.=?+]|=>|->|else)$/.test(textAt(code, before)) ||
      (textAt(code, before) === '(' && CONDITION.test(textAt(code, before - 1)));
    if (code.tokens[start]?.beginsLine && !continues) break;
    start = before;
  }
  return start;
}

/** Whether a condition in its own statement governs it, as in `if (fast) put(…)` or `fast ? a : b`. */
export function isGoverned(code: Code, index: number): boolean {
  const start = statementStart(code, index);
  for (let at = index; at > start; ) {
    at = previous(code, at);
    if (CONDITION.test(textAt(code, at)) || JOINS_BRANCHES.test(textAt(code, at))) return true;
  }
  return false;
}

/** The lines around `index` that are indented at least as far, which is Python's block. */
function indentedBlock(code: Code, index: number, indent: number): Range {
  const isOutside = (at: number): boolean =>
    Boolean(code.tokens[at]?.beginsLine) &&
    code.tokens[at]?.parent === -1 &&
    !/^[)\]}]$/.test(textAt(code, at)) &&
    indentAt(code, at) < indent;
  let [from, to] = [index, index];
  while (from >= 0 && !isOutside(from)) from -= 1;
  while (to < code.tokens.length && !isOutside(to)) to += 1;
  return { from, to };
}

function outermost(code: Code, index: number): number {
  let at = index;
  while (parentOf(code, at) >= 0) at = parentOf(code, at);
  return at;
}

/** The block that holds the statement at `index`. It begins at its brace, or in Python at the line that heads it. */
export function blockAround(code: Code, index: number): Range {
  if (code.isIndented)
    return indentedBlock(code, index, indentAt(code, statementStart(code, outermost(code, index))));
  let from = parentOf(code, index);
  while (from >= 0 && textAt(code, from) !== '{') from = parentOf(code, from);
  return { from, to: code.tokens[from]?.close ?? code.tokens.length };
}

/** Whether a condition heads the block. */
export function isConditional(code: Code, { from }: Range): boolean {
  if (code.isIndented) return CONDITION.test(textAt(code, from)) && textAt(code, from + 1) !== '__name__';
  return from >= 0 && isGoverned(code, from);
}

/** Whether a condition heads the block, or one around it. */
export function isInBranch(code: Code, block: Range): boolean {
  for (let around = block; around.from >= 0; around = blockAround(code, around.from)) {
    if (isConditional(code, around)) return true;
  }
  return false;
}

/** Where a variable that is declared at `index` can be used: its block, or in Python its function. */
export function scopeAround(code: Code, index: number): Range {
  const block = blockAround(code, index);
  const isWhole = !code.isIndented || block.from < 0 || /^(def|async|class)$/.test(textAt(code, block.from));
  return isWhole ? block : scopeAround(code, block.from);
}

/** As in `void open(` or `def open(`, and unlike `return open(`. */
export function isDeclared(code: Code, name: number): boolean {
  const before = textAt(code, name - 1);
  return (
    code.tokens[name]?.kind === 'name' &&
    !code.tokens[name].beginsLine &&
    /^[\w>\]]+$/.test(before) &&
    !/^(new|return|await|else|with|in|yield)$/.test(before) &&
    textAt(code, name - 2) + before !== '->'
  );
}

/** The text of the function of this name, if the file has one. */
export function functionText(code: Code, name: string): string | undefined {
  const { tokens, text } = code;
  const at = code.uses.get(name)?.find((index) => textAt(code, index + 1) === '(' && isDeclared(code, index));
  if (at === undefined) return undefined;
  let first = (tokens[at + 1]?.close ?? at) + 1;
  while (
    first < tokens.length &&
    !(code.isIndented ? tokens[first]?.beginsLine : textAt(code, first - 1) === '{')
  )
    first += 1;
  return text.slice(tokens[at]?.start, tokens[blockAround(code, first).to]?.start);
}
