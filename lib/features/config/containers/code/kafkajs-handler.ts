import { range } from '@/lib/range';
import { marker } from '../sightings';
import type { Entry, Habit } from '../source';
import { statementStart } from './blocks';
import { type Code, chainStart, expressionEnd, joined, parentOf, spanOf, textAt } from './tokens';
import { mayWaitBetween } from './waiting';

export const HANDLER = /\beach(Message|Batch)\b/;
const HOLDS_WORK = /(queue|pool|limit|limiter|buffer|executor|worker)$/i;

/** The tokens of what is given as the handler: a function in place, or one of this file by its name. */
function handlerAt(code: Code, option: number): [from: number, to: number] {
  const value = textAt(code, option + 1) === ':' ? option + 2 : option;
  const isNamed = expressionEnd(code, value) === value + 1;
  const start = isNamed ? (definitionOf(code, textAt(code, value)) ?? value) : value;
  return [start, expressionEnd(code, start)];
}

function definitionOf(code: Code, name: string): number | undefined {
  const declared = code.uses.get(name)?.find((at) => /^(function|async)$/.test(textAt(code, at - 1)));
  return declared ?? code.assignments.get(name)?.[0];
}

function isAsync(code: Code, name: string): boolean {
  const at = definitionOf(code, name);
  if (at === undefined) return false;
  const keyword = textAt(code, at) !== name ? at : textAt(code, at - 1) === 'function' ? at - 2 : at - 1;
  return textAt(code, keyword) === 'async';
}

/** Its first mention is among the names of an `import` or a `require`. */
function isImported(code: Code, name: string): boolean {
  const [first = 0] = code.uses.get(name) ?? [];
  const after = (code.tokens[parentOf(code, first)]?.close ?? first) + 1;
  return /^(from['"]|=require\()/.test(joined(code, after, after + 3));
}

/** Whether this call is a statement of its own, and begins work that may go on after it. */
function isLeftRunning(code: Code, name: number, handlerWaits: boolean): boolean {
  const close = code.tokens[name + 1]?.close;
  if (code.tokens[name]?.kind !== 'name' || textAt(code, name + 1) !== '(' || close === undefined)
    return false;
  const start = chainStart(code, name);
  if (textAt(code, start - 1) === 'void') return true;
  const isStatement = statementStart(code, start) === start || /^(\)|else)$/.test(textAt(code, start - 1));
  if (!isStatement || textAt(code, parentOf(code, start)) !== '{' || textAt(code, close + 1) === '{')
    return false;
  const receiver = start < name ? textAt(code, name - 2) : 'this';
  return (
    HOLDS_WORK.test(receiver === 'this' ? textAt(code, name) : receiver) ||
    (receiver === 'this' && isAsync(code, textAt(code, name))) ||
    // Another file's function may be async, and a handler that waits for nothing has no other work.
    (!handlerWaits && isImported(code, textAt(code, start)) && !/log|debug/i.test(textAt(code, start))) ||
    textAt(code, name + 2) === 'async' ||
    /^\.(then|catch)$/.test(joined(code, close + 1, close + 3))
  );
}

/** Whether the handler itself goes on to commit. */
function commitsAtOnce(code: Code, call: number, to: number): boolean {
  const commit = range(expressionEnd(code, call), to - 1).find((at) =>
    /^commitOffsets/.test(textAt(code, at)),
  );
  const startOf = (index: number): number => spanOf(code, index, index).start;
  return commit !== undefined && !mayWaitBetween(code.text, startOf(call), startOf(commit));
}

/** Marks for the first call in a KafkaJS handler that the handler does not wait for. */
export function unawaitedWork(code: Code): Entry[] {
  for (const option of [...code.uses].flatMap(([name, uses]) => (HANDLER.test(name) ? uses : []))) {
    const [from, to] = handlerAt(code, option);
    const waits = code.tokens
      .slice(from, to)
      .some(
        ({ text }, at, all) =>
          text === 'await' || (text === 'return' && !/^[;}]$/.test(all[at + 1]?.text ?? '')),
      );
    for (let name = from + 1; name < to; name++) {
      if (!isLeftRunning(code, name, waits)) continue;
      const start = chainStart(code, name);
      const mark = marker(code.tokens[start]?.start ?? 0, `${joined(code, start, name + 1)}()`);
      const habits: Habit[] = commitsAtOnce(code, name, to)
        ? ['handsOver', 'commitsHandedOver']
        : ['handsOver'];
      return habits.map((habit) => ({ ...mark, habit }));
    }
  }
  return [];
}
