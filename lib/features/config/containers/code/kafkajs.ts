import { lookUp } from '../../clients/client';
import { type Edit, gapBefore, insertion, unquoted } from '../../text';
import { marker } from '../sightings';
import type { Entry, Pair, Role, Source } from '../source';
import { blockAround, isConditional, isGoverned } from './blocks';
import { unawaitedWork } from './kafkajs-handler';
import { type Code, chainStart, expressionEnd, joined, spanOf, textAt } from './tokens';
import { valueFor } from './values';

const CALLS = /^(Kafka|producer|consumer|send|sendBatch|subscribe|run|transaction)$/;
/** The last part of the key of an entry for options that come from elsewhere. */
export const SPREAD = '…';
const MAX_DEPTH = 5;

/** One call with its options; the first entry stands for the call itself. */
interface Call {
  role: string;
  /** The variable that takes its result, or for a send, the one that it is called on. */
  variable: string;
  entries: Entry[];
  /** A condition decides whether it runs. */
  isBranch?: boolean;
}

function literal(value: string): string {
  return /^(true|false|-?\d+)$/.test(value) ? value : `'${value}'`;
}

/** The opening brace of the object that stands at `index`, or that the name there was given. */
export function objectAt(code: Code, index: number): number | undefined {
  if (textAt(code, index) === '{') return index;
  const name = textAt(code, expressionEnd(code, index) - 1);
  const [start, another] = code.assignments.get(name) ?? [];
  const changes = (at: number): boolean =>
    /^(\.(acks|idempotent|transactionalId|retry)\b|\[)/.test(joined(code, at + 1, at + 3)) ||
    textAt(code, at - 2) === 'assign';
  if (start === undefined || another !== undefined || code.uses.get(name)?.some(changes)) return undefined;
  return textAt(code, start) === '{' ? start : undefined;
}

function addition(code: Code, brackets: Map<string, number>, path: string[], pairs: Pair[]): Edit {
  const depth = path.findLastIndex((_, index) => brackets.has(path.slice(0, index + 1).join('.'))) + 1;
  const bracket = brackets.get(path.slice(0, depth).join('.')) ?? 0;
  const flat = pairs.map(([key, value]) =>
    key
      .split('.')
      .reduceRight(
        (inner, name, at, all) => `${name}: ${at === all.length - 1 ? inner : `{ ${inner} }`}`,
        literal(value),
      ),
  );
  const items = path
    .slice(depth)
    .reduceRight((inner, parent) => [`${parent}: { ${inner.join(', ')} }`], flat);
  const { start } = spanOf(code, bracket + 1, bracket + 1);
  if (textAt(code, bracket) === '(')
    return insertion(start, textAt(code, bracket + 1) === ')' ? `{ ${items.join(', ')} }` : '');
  return insertion(start, items.map((item) => `${item},${gapBefore(code.text, start)}`).join(''));
}

/** The options in the brackets at `bracket`, below `role`. The first entry stands for the brackets themselves. */
export function callEntries(code: Code, role: string, bracket: number): Entry[] {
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
      const option = lookUp({ producer: 'idempotent', send: 'acks' }, path);
      if (textAt(code, index) === ')') return [];
      if (!option) return [entry(`${path}.${SPREAD}`, index, index, expressionEnd(code, index))];
      // Options from elsewhere may well switch idempotence on, or acks off.
      const unread = entry(`${path}.${option}`, index, index, expressionEnd(code, index));
      return [{ ...unread, value: '', open: `${textAt(code, index)}.${option}`, write: () => '' }];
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
  const [before, name, after] = [textAt(code, index - 1), textAt(code, index), textAt(code, index + 1)];
  if (!CALLS.test(name) || after !== '(' || !/^(\.|\?\.|new)$/.test(before)) return [];
  const role = lookUp({ Kafka: 'client', sendBatch: 'send' }, name) ?? name;
  const start = chainStart(code, index);
  const assigned = [1, 2, 3, 4]
    .map((back) => textAt(code, start - back))
    .find((text) => code.assignments.get(text)?.includes(start));
  const variable = role === 'producer' ? (assigned ?? '') : textAt(code, index - 2);
  const entries = callEntries(code, role, index + 1);
  const isKafkas = ({ key, open }: Entry): boolean =>
    key.startsWith('send.topic') || (key === 'send.acks' && !open?.endsWith('.acks'));
  // Web frameworks have a send() too.
  if (role === 'send' && !/producer/i.test(variable) && !entries.some(isKafkas)) return [];
  const isBranch = isGoverned(code, start) || isConditional(code, blockAround(code, index));
  return [{ role, variable, entries, isBranch }];
}

function sourceOf(role: Role, calls: Call[]): Source {
  return { syntax: 'kafkajs', roles: [role], entries: calls.flatMap(({ entries }) => entries) };
}

function differInBranches(calls: Call[], option: RegExp): boolean {
  const optionsOf = ({ entries }: Call): string =>
    entries
      .filter(({ key }) => option.test(key))
      .map(({ key, value }) => key + value)
      .join();
  return calls.some(({ isBranch }) => isBranch) && new Set(calls.map(optionsOf)).size > 1;
}

/** A source for each `kafka.producer()`, with the client before it and the sends that may be its own. */
export function readKafkaJs(code: Code): Source[] {
  const calls = code.tokens.flatMap((_, index) => callAt(code, index));
  const all = (role: string, among = calls): Call[] => among.filter((call) => call.role === role);
  const [producers, clients] = [all('producer'), all('client')];
  const unawaited = all('run').length > 0 ? unawaitedWork(code) : [];
  const consumerOf = (...own: Call[]): Source => {
    const source = sourceOf('consumer', [...own, ...all('subscribe'), ...all('run')]);
    return { ...source, entries: [...source.entries, ...unawaited] };
  };
  const consumers = all('consumer').map((call) => consumerOf(call));
  // A handler that does not wait counts even where its consumer is made in another file.
  if (consumers.length === 0 && unawaited.length > 0) consumers.push(consumerOf());
  const sources = producers.map((producer) => {
    const client = clients.findLast((call) => calls.indexOf(call) < calls.indexOf(producer)) ?? clients[0];
    const ownerOf = (call: Call): Call =>
      producers.findLast(
        (other) => other.variable === call.variable && calls.indexOf(other) < calls.indexOf(call),
      ) ?? producer;
    const uses = calls.filter(
      (call) => call.role !== 'client' && call.role !== 'producer' && ownerOf(call) === producer,
    );
    const rivals = producers.filter(({ variable }) => variable === producer.variable);
    const isChosen =
      differInBranches(rivals, /^producer\./) || differInBranches(all('send', uses), /^send\.acks$/);
    const source = sourceOf('producer', [...(client ? [client] : []), producer, ...uses]);
    const doubts = isChosen ? [marker(producer.entries[0]?.at ?? 0, 'producer()', { code: 'branch' })] : [];
    return { ...source, name: producer.variable || undefined, entries: [...source.entries, ...doubts] };
  });
  return [...sources, ...consumers];
}
