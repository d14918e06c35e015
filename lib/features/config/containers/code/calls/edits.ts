// Where Go and Python take a further setting.

import { type Edit, gapBefore, insertion, lineEnd, lineStart, type Span } from '../../../text';
import type { Pair } from '../../source';
import type { Bracketed, Program } from '../syntax/tree';
import { ANY, UNSET } from '../trace/heap';
import type { Built } from './built';

const NO_EDIT = insertion(0, '');

/** Go does not compile with a package that is not imported. */
export function compiles({ language, text }: Program, code: string): boolean {
  return language !== 'go' || !/\btime\./.test(code) || /"time"/.test(text);
}

/** An item with its comma, and with its line if it has one to itself. */
export function withItsRoom(text: string, { start, end }: Span): Span {
  const [before, after] = [text.slice(lineStart(text, start), start), text.slice(end, lineEnd(text, end))];
  if (before.trim() === '' && after.trim() === ',')
    return { start: start - before.length, end: text.indexOf('\n', end) + 1 };
  const comma = /, *$/.exec(before)?.[0];
  return comma
    ? { start: start - comma.length, end }
    : { start, end: end + (/^, */.exec(after)?.[0].length ?? 0) };
}

/** After the item, and after its comment if that ends the line. */
function after(text: string, { start, end }: Span, items: string[]): Edit {
  const gap = gapBefore(text, start);
  const endsLine = /^,\s*((#|\/\/).*)?$/.test(text.slice(end, lineEnd(text, end)));
  return endsLine && gap !== ' '
    ? insertion(lineEnd(text, end), items.map((item) => `${gap}${item},`).join(''))
    : insertion(end, items.map((item) => `,${gap}${item}`).join(''));
}

function inBrackets(text: string, { items, close }: Bracketed, added: string[]): Edit {
  const last = items.at(-1);
  return last ? after(text, last, added) : insertion(close, added.join(', '));
}

function asOptions(text: string, { views, home }: Built, options: string[]): Edit {
  const origin = home?.origin;
  if (origin?.kind === 'call' && !origin.items.some(({ spread }) => spread))
    return inBrackets(text, origin, options);
  const sure = [...(views[0]?.fields ?? [])].find(([key, writes]) => key !== ANY && !writes.includes(UNSET));
  return sure?.[1][0] ? after(text, sure[1][0].span, options) : NO_EDIT;
}

function asAssignments(text: string, { home }: Built, pairs: Pair[]): Edit {
  if (!home?.named) return NO_EDIT;
  const { statement, target, isInFunction } = home.named;
  // Outside a function Go takes no assignment. A snippet with `:=` comes from inside one.
  if (!isInFunction && !text.slice(statement.start, statement.end).includes(':=')) return NO_EDIT;
  const gap = gapBefore(text, statement.start);
  const end = lineEnd(text, statement.end);
  if (gap === ' ' || !/^\s*(\/\/.*)?$/.test(text.slice(statement.end, end))) return NO_EDIT;
  const name = text.slice(target.start, target.end);
  return insertion(end, pairs.map(([key, value]) => `${gap}${name}.${key} = ${value}`).join(''));
}

/** An option's value is its whole call, and an empty one is left out. */
export function addition(program: Program, built: Built, all: Pair[]): Edit {
  const { text, language } = program;
  const pairs = all.filter(([, value]) => value !== '' && compiles(program, value));
  const origin = built.home?.origin;
  if (pairs.length === 0 || !origin) return NO_EDIT;
  if (built.hasOptions)
    return asOptions(
      text,
      built,
      pairs.map(([, value]) => value),
    );
  if (language === 'python' && origin.kind === 'call')
    return inBrackets(
      text,
      origin,
      pairs.map((pair) => pair.join('=')),
    );
  if (origin.kind === 'map' && origin.close >= 0)
    return inBrackets(
      text,
      origin,
      pairs.map((pair) => pair.join(': ')),
    );
  return asAssignments(text, built, pairs);
}
