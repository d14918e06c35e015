import type { Span } from '../../../text';
import { constant, constantOf } from './constants';
import { ANY, type Fields, openValue, thingsIn, UNSET, type Value } from './heap';
import { isCollection, isNothing, type Memory, POSITION, positional, valuesOf } from './memory';

/** The content of the first argument, and then the other arguments. */
export function extended(memory: Memory, given: Fields, call: Span): Fields {
  const [first] = [...given].filter(([key]) => key.startsWith(POSITION));
  if (!first) return given;
  const rest = new Map([...given].filter(([key]) => key !== first[0]));
  return memory.overlaid(memory.contentOf(valuesOf(first[1]), call), rest);
}

/** The result of a method of Python's dictionaries. Undefined if it is called on something else. */
export function dictionaryMethod(
  memory: Memory,
  owners: Value[],
  name: string,
  given: Fields,
  call: Span,
): Value[] | undefined {
  const things = thingsIn(owners).filter(isCollection);
  if (things.length === 0) return undefined;
  const [keys = [], fallback = [constant(null)]] = positional(given).map((writes) => valuesOf(writes));
  const key = constantOf(keys);
  const content = memory.contentOf(owners, call);
  const isSure = owners.filter((owner) => !isNothing(owner)).length === 1;
  const writes = typeof key === 'string' && !content.has(ANY) ? (content.get(key) ?? [UNSET]) : undefined;
  if (name === 'copy') return [memory.make({}, content)];
  if (name === 'update') {
    for (const thing of things)
      for (const [field, each] of extended(memory, given, call))
        memory.write(
          thing,
          field,
          each.filter((write) => write !== UNSET),
          isSure && !each.includes(UNSET),
        );
  } else if (name === 'setdefault' && writes) {
    const [, added = []] = positional(given);
    const all = writes.flatMap((write) => (write === UNSET ? added : write));
    for (const thing of things) memory.write(thing, String(key), all, isSure);
  } else if (name === 'pop' && writes) {
    for (const thing of things) memory.write(thing, String(key), [UNSET], isSure);
  } else if (!/^(get|items|keys|values)$/.test(name)) memory.giveAway(owners, call);
  if (!writes || !/^(get|pop|setdefault)$/.test(name)) return [openValue()];
  return [...valuesOf(writes), ...(writes.includes(UNSET) ? fallback : [])];
}
