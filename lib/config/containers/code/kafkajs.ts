import { type Edit, gapBefore, insertion, unquoted } from '../../text';
import type { Entry, Pair, Source } from '../source';
import { type Code, chainStart, expressionEnd, readCode, spanOf, textAt } from './tokens';
import { valueFor } from './values';

const CALLS = new Map([
  ['Kafka', 'client'],
  ['producer', 'producer'],
  ['consumer', 'consumer'],
  ['send', 'send'],
  ['sendBatch', 'send'],
  ['run', 'run'],
  ['transaction', 'transaction'],
]);
/** NestJS takes the same options as nested objects. */
const NESTED = /^(client|producer|consumer|send|run)$/;
const MAX_DEPTH = 4;

/** One call with its options; the first entry stands for the call itself. */
interface Call {
  role: string;
  /** The variable that takes its result, or for a send, the one that it is called on. */
  variable: string;
  entries: Entry[];
}

function literal(value: string): string {
  return /^(true|false|-?\d+)$/.test(value) ? value : `'${value}'`;
}

/** The opening brace of the object that stands at `index`, or that the name there was given. */
function objectAt(code: Code, index: number): number | undefined {
  const start =
    textAt(code, index) === '{'
      ? index
      : code.assignments.get(textAt(code, expressionEnd(code, index) - 1))?.[0];
  return start !== undefined && textAt(code, start) === '{' ? start : undefined;
}

function addition(code: Code, brackets: Map<string, number>, path: string[], pairs: Pair[]): Edit {
  const depth = path.findLastIndex((_, index) => brackets.has(path.slice(0, index + 1).join('.'))) + 1;
  const bracket = brackets.get(path.slice(0, depth).join('.')) ?? 0;
  const flat = pairs.map(([key, value]) => `${key}: ${literal(value)}`);
  const items = path
    .slice(depth)
    .reduceRight((inner, parent) => [`${parent}: { ${inner.join(', ')} }`], flat);
  const { start } = spanOf(code, bracket + 1, bracket + 1);
  if (textAt(code, bracket) === '(')
    return insertion(start, textAt(code, bracket + 1) === ')' ? `{ ${items.join(', ')} }` : '');
  return insertion(start, items.map((item) => `${item},${gapBefore(code.text, start)}`).join(''));
}

function callEntries(code: Code, role: string, bracket: number): Entry[] {
  const brackets = new Map([[role, bracket]]);
  const entry = (key: string, at: number, from: number, to: number): Entry => ({
    key,
    written: key.replace(/^(\w+)/, '$1()').replace(/^client/, 'Kafka'),
    ...valueFor(code, from, to),
    at: spanOf(code, at, at).start,
    span: spanOf(code, from, to),
    // `{ acks }` is short for `{ acks: acks }`.
    write: (value) => (at === from ? `${textAt(code, at)}: ${literal(value)}` : literal(value)),
    add: (path, pairs) => addition(code, brackets, path, pairs),
  });
  const options = (path: string, index: number, depth: number): Entry[] => {
    const open = depth < MAX_DEPTH ? objectAt(code, index) : undefined;
    if (open === undefined) {
      if (path !== 'producer' || textAt(code, index) === ')') return [];
      // Options from another module may well switch idempotence on.
      const unread = entry('producer.idempotent', index, index, expressionEnd(code, index));
      return [{ ...unread, value: '', open: `${unread.open}.idempotent`, write: () => '' }];
    }
    if (!brackets.has(path) || depth === 0) brackets.set(path, open);
    const found: Entry[] = [];
    for (let at = open + 1; at < (code.tokens[open]?.close ?? 0); at = expressionEnd(code, at) + 1) {
      const key = `${path}.${unquoted(textAt(code, at))}`;
      const from = textAt(code, at + 1) === ':' ? at + 2 : at;
      if (textAt(code, at) === '...') found.push(...options(path, at + 1, depth + 1));
      else if (objectAt(code, from) !== undefined) found.push(...options(key, from, depth + 1));
      else found.push(entry(key, at, from, expressionEnd(code, from)));
    }
    return found;
  };
  const first = textAt(code, bracket) === '(' ? bracket + 1 : bracket;
  return [{ ...entry(role, bracket, bracket, bracket), open: undefined }, ...options(role, first, 0)];
}

function callAt(code: Code, index: number): Call[] {
  const [before, name, after] = [-1, 0, 1].map((offset) => textAt(code, index + offset)) as [
    string,
    string,
    string,
  ];
  if (
    NESTED.test(name) &&
    after === ':' &&
    textAt(code, index + 2) === '{' &&
    code.text.includes('Transport.KAFKA')
  ) {
    return [{ role: name, variable: '', entries: callEntries(code, name, index + 2) }];
  }
  const role = CALLS.get(name);
  if (!role || after !== '(' || !/^(\.|\?\.|new)$/.test(before)) return [];
  const start = chainStart(code, index);
  const assigned = [1, 2, 3, 4]
    .map((back) => textAt(code, start - back))
    .find((text) => code.assignments.get(text)?.includes(start));
  const variable = role === 'producer' ? (assigned ?? '') : textAt(code, index - 2);
  const entries = callEntries(code, role, index + 1);
  // Web frameworks have a send() too.
  if (
    role === 'send' &&
    !/producer/i.test(variable) &&
    !entries.some(({ key }) => /^send\.(topic|acks)/.test(key))
  )
    return [];
  return [{ role, variable, entries }];
}

/** A source for each `kafka.producer()`, with the client before it and the sends that may be its own. */
export function readKafkaJs(text: string): Source[] {
  const code = readCode(text);
  const calls = code.tokens.flatMap((_, index) => callAt(code, index));
  const producers = calls.filter(({ role }) => role === 'producer');
  const clients = calls.filter(({ role }) => role === 'client');
  if (producers.length === 0)
    return [{ syntax: 'kafkajs', entries: calls.flatMap(({ entries }) => entries) }];
  return producers.map((producer) => {
    const client = clients.findLast((call) => calls.indexOf(call) < calls.indexOf(producer)) ?? clients[0];
    const ownerOf = (call: Call): Call =>
      producers.findLast(
        (other) => other.variable === call.variable && calls.indexOf(other) < calls.indexOf(call),
      ) ?? producer;
    const uses = calls.filter(
      (call) => call.role !== 'client' && call.role !== 'producer' && ownerOf(call) === producer,
    );
    const entries = [client, producer, ...uses].flatMap((call) => call?.entries ?? []);
    return { syntax: 'kafkajs', name: producer.variable || undefined, entries };
  });
}
