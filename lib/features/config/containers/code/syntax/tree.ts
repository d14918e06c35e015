// What Go and Python have in common, as far as settings pass through it.

import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../../../text';

export type Language = 'go' | 'python';

/** An argument of a call, or an item of a literal. */
export interface Item extends Span {
  /** A keyword or a field is a text here. */
  key?: Expression;
  value: Expression;
  spread?: 'list' | 'map';
}

export interface Parameter {
  name: string;
  fallback?: Expression;
  /** It takes the arguments that are left: by position, or by keyword. */
  rest?: 'list' | 'map';
}

export interface Routine extends Span {
  kind: 'function';
  name?: string;
  /** The type whose method it is. The first parameter is then the receiver. */
  owner?: string;
  parameters: Parameter[];
  body: Statement[];
}

export interface Bracketed extends Span {
  items: Item[];
  /** Where the closing bracket stands. */
  close: number;
}

export type Literal = string | number | boolean | null;

export type Expression =
  | Routine
  | (Bracketed & { kind: 'call'; callee: Expression })
  | (Bracketed & { kind: 'map'; type?: Expression })
  | (Bracketed & { kind: 'list' })
  | (Span &
      (
        | { kind: 'literal'; value: Literal }
        | { kind: 'name'; name: string }
        | { kind: 'member'; of: Expression; key: Expression }
        /** Any operator. An empty one stands for what is not understood, and `?` for either of its parts. */
        | { kind: 'operation'; operator: string; parts: Expression[] }
      ));

export type Statement =
  | { kind: 'import'; name: string; path: string }
  /** With fewer values than targets, the first target takes the value and the others are open. */
  | (Span & { kind: 'assign'; targets: Expression[]; values: Expression[]; declares: boolean })
  | { kind: 'evaluate'; value: Expression }
  /** Exactly one of the arms runs. */
  | { kind: 'branch'; arms: Statement[][] }
  | { kind: 'loop' | 'block'; body: Statement[] }
  /** A failure is a way out on which no client is used. */
  | { kind: 'return'; value?: Expression; isFailure: boolean }
  | { kind: 'define'; routine: Routine }
  | { kind: 'class'; name: string; bases: Expression[]; body: Statement[] }
  | { kind: 'global'; names: string[] };

export interface Program {
  language: Language;
  text: string;
  body: Statement[];
  /** Where the parser could not follow, with the function around that place, or else the whole file. */
  errors: (Span & { at: number })[];
}

/** The operator of a loop over its part. */
export const EACH = 'each';

export const spanOf = ({ from, to }: SyntaxNode): Span => ({ start: from, end: to });

export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling)
    if (!child.name.endsWith('Comment') && !child.type.isError) children.push(child);
  return children;
}

/** The runs of nodes between the separators, without the empty ones. */
export function splitAt(nodes: SyntaxNode[], separator: RegExp): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (separator.test(node.name)) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs.filter((run) => run.length > 0);
}

export function errorsIn(top: SyntaxNode): Program['errors'] {
  const errors: Program['errors'] = [];
  top.cursor().iterate(({ type, from, node }) => {
    if (!type.isError) return;
    let around = node;
    while (around.parent && !/^(Function|Method)De/.test(around.name)) around = around.parent;
    errors.push({ ...spanOf(around), at: from });
  });
  return errors;
}

export const literal = (span: Span, value: Literal): Expression => ({ ...span, kind: 'literal', value });

export function operation(span: Span, operator: string, parts: Expression[] = []): Expression {
  return { start: span.start, end: span.end, kind: 'operation', operator, parts };
}

export const evaluated = (values: Expression[]): Statement[] =>
  values.map((value) => ({ kind: 'evaluate', value }));

export function assignment(
  { start, end }: Span,
  targets: Expression[],
  values: Expression[],
  declares = false,
): Statement {
  return { start, end, kind: 'assign', targets, values, declares };
}

export function numberOf(span: Span, text: string): Expression {
  const value = Number(text.replaceAll('_', '').replace(/^0(?=\d+$)/, '0o'));
  return Number.isNaN(value) ? operation(span, '') : literal(span, value);
}
