import jsTokens from 'js-tokens';
import { getOrAdd } from '@/lib/collections';
import { blanked, type Span } from '../../text';

export interface Token extends Span {
  kind: 'string' | 'name' | 'other';
  text: string;
  beginsLine: boolean;
  /** The index of the bracket around it, or -1. */
  parent: number;
  /** For an opening bracket, the index of its partner. */
  close?: number;
  /** And the other way round. */
  open?: number;
}

/** Source code as tokens, without comments. It is only ever read. */
export interface Code {
  text: string;
  tokens: Token[];
  /** For each name, the index of the first token of each value that is assigned to it. */
  assignments: Map<string, number[]>;
  /** And for each of those indexes, the name. */
  assigned: Map<number, string>;
  /** For each name, the index of each mention. */
  uses: Map<string, number[]>;
  /** Its blocks are Python's. */
  isIndented: boolean;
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
    const partner = /^[)\]}]$/.test(value) ? open.pop() : undefined;
    const opener = tokens[partner ?? -1];
    if (opener) opener.close = tokens.length;
    tokens.push({ kind, text: value, start, end, beginsLine, parent: open.at(-1) ?? -1, open: partner });
    if (/^[([{]$/.test(value)) open.push(tokens.length - 1);
    beginsLine = false;
  }
  return tokens;
}

/** The same length, without what would upset the tokens: text blocks, and the commas between type arguments. */
function simplified(text: string): string {
  return text
    .replace(/("""|''')[\s\S]*?\1/g, (block) => `\`${blanked(block.slice(2))}\``)
    .replace(/(?<=[\w.])<(?:[\w ,.?[\]]|<[\w ,.?[\]]*>){1,200}>/g, (types) => types.replace(/[,?]/g, '&'));
}

export function readCode(text: string): Code {
  const tokens = tokenize(simplified(text));
  const assigned = new Map<number, string>();
  const uses = new Map<string, number[]>();
  const assignments = new Map<string, number[]>();
  tokens.forEach((token, index) => {
    if (token.kind === 'name') getOrAdd(uses, token.text, () => []).push(index);
    // In brackets it is a named argument, or a parameter's default.
    if (token.text !== '=' || tokens[token.parent]?.text === '(') return;
    const isGo = tokens[index - 1]?.text === ':';
    const isTyped = tokens[index - 2]?.text === ':' && !tokens[index - 1]?.beginsLine;
    const name = tokens[index - (isGo ? 2 : isTyped ? 3 : 1)];
    if (name?.kind !== 'name') return;
    assigned.set(index + 1, name.text);
    getOrAdd(assignments, name.text, () => []).push(index + 1);
  });
  const isIndented = /^[ \t]*(def|if|else|with|for|try|class)\b[^\n{;]*:[ \t]*(#.*)?\r?$/m.test(text);
  return { text, tokens, assignments, assigned, uses, isIndented };
}

export function textAt({ tokens }: Code, index: number): string {
  return tokens[index]?.text ?? '';
}

/** The index of the bracket around the token, or -1. */
export function parentOf({ tokens }: Code, index: number): number {
  return tokens[index]?.parent ?? -1;
}

/** What stands before the bracket around the token: the name that is called with it. */
export function callerOf(code: Code, index: number): string {
  return textAt(code, parentOf(code, index) - 1);
}

/** The index after the expression that begins at `from`. */
export function expressionEnd({ tokens }: Code, from: number): number {
  const continues = /^([.+*?:{]|\?[?.]|\|\|)$/;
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

export function joined({ tokens }: Code, from: number, to: number): string {
  return tokens
    .slice(from, Math.min(to, from + 200))
    .map((token) => token.text)
    .join('');
}

export function spanOf({ tokens }: Code, from: number, to: number): Span {
  const start = tokens[from]?.start ?? 0;
  return { start, end: Math.max(start, tokens[to - 1]?.end ?? 0) };
}
