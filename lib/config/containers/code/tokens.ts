import jsTokens from 'js-tokens';
import type { Span } from '../../text';

export interface Token extends Span {
  kind: 'string' | 'name' | 'other';
  text: string;
  beginsLine: boolean;
  /** The index of the bracket around it, or -1. */
  parent: number;
  /** For an opening bracket, the index of its partner. */
  close?: number;
}

/** Source code as tokens, without comments. It is only ever read. */
export interface Code {
  text: string;
  tokens: Token[];
  /** For each name, the index of the first token of each value that is assigned to it. */
  assignments: Map<string, number[]>;
}

// The C family and Python agree with JavaScript on names, strings and brackets, which is all that is needed.
function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const open: number[] = [];
  let [end, beginsLine, inComment] = [0, true, false];
  for (const { type, value } of jsTokens(text)) {
    const start = end;
    end += value.length;
    if (type === 'LineTerminatorSequence') [beginsLine, inComment] = [true, false];
    inComment ||=
      value === '#' ||
      (beginsLine && type === 'PrivateIdentifier' && !/^\s*[=:;(]/.test(text.slice(end, end + 3)));
    if (inComment || /Comment|WhiteSpace|LineTerminator/.test(type)) continue;
    const kind = /^(StringLiteral|NoSubstitution)/.test(type)
      ? 'string'
      : /Identifier/.test(type)
        ? 'name'
        : 'other';
    const opener = /^[)\]}]$/.test(value) ? tokens[open.pop() ?? -1] : undefined;
    if (opener) opener.close = tokens.length;
    tokens.push({ kind, text: value, start, end, beginsLine, parent: open.at(-1) ?? -1 });
    if (/^[([{]$/.test(value)) open.push(tokens.length - 1);
    beginsLine = false;
  }
  return tokens;
}

export function readCode(text: string): Code {
  const tokens = tokenize(text);
  const assignments = new Map<string, number[]>();
  tokens.forEach((token, index) => {
    if (token.text !== '=') return;
    const isGo = tokens[index - 1]?.text === ':';
    const isTyped = tokens[index - 2]?.text === ':';
    const name = tokens[index - (isGo ? 2 : isTyped ? 3 : 1)];
    if (name?.kind !== 'name') return;
    if (!assignments.get(name.text)?.push(index + 1)) assignments.set(name.text, [index + 1]);
  });
  return { text, tokens, assignments };
}

export function textAt({ tokens }: Code, index: number): string {
  return tokens[index]?.text ?? '';
}

/** The index after the expression that begins at `from`. */
export function expressionEnd({ tokens }: Code, from: number): number {
  const continues = /^([.+*?:]|\?[?.]|\|\|)$/;
  let index = from;
  for (let token = tokens[index]; token && !/^[,;)\]}]$/.test(token.text); token = tokens[index]) {
    const isNewStatement =
      token.beginsLine && !continues.test(token.text) && !continues.test(tokens[index - 1]?.text ?? '');
    if (index > from && isNewStatement) break;
    index = (token.close ?? index) + 1;
  }
  return index;
}

/** The index of the first name in a chain such as `a.b.c`, given its last. */
export function chainStart(code: Code, last: number): number {
  let index = last;
  while (textAt(code, index - 1) === '.' && code.tokens[index - 2]?.kind === 'name') index -= 2;
  return index;
}

export function spanOf({ tokens }: Code, from: number, to: number): Span {
  const start = tokens[from]?.start ?? 0;
  return { start, end: Math.max(start, tokens[to - 1]?.end ?? 0) };
}
