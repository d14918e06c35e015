import { lookUp } from '../../clients/client';
import { constantOfKey, javaType, keyOfConstant } from '../../clients/keys';
import { knownKeyAtEnd } from '../../dialects/spellings';
import { type Edit, gapBefore, insertion, unquoted } from '../../text';
import type { Entry, Pair } from '../source';
import { type Code, callerOf, chainStart, expressionEnd, joined, spanOf, textAt } from './tokens';
import { valueFor } from './values';

const SETTER = /^(put|set|setProperty|SetKey|entry|of|with\w*|add|Add|Set)$/;
const PREFIX_CALL = /^(producer|consumer|mainConsumer|restoreConsumer|topic)Prefix$/;

/** A key and its value in the code, by token index; each end lies after the last token. */
export interface Site {
  key: string;
  style: 'text' | 'constant' | 'member';
  keyStart: number;
  keyEnd: number;
  valueStart: number;
  valueEnd: number;
}

/** The client's key that the token at `index` names: as a string, as a constant, or as a property of .NET's classes. */
export function keyAt(code: Code, index: number): Pick<Site, 'key' | 'style'> | null {
  const text = textAt(code, index);
  const isConstant = /^[A-Z][A-Z\d_]+$/.test(text);
  const real = isConstant && keyOfConstant(text);
  if (real) return { key: real, style: 'constant' };
  if (code.tokens[index]?.kind === 'string' || isConstant) {
    const key = isConstant ? valueFor(code, index, index + 1).value : unquoted(text);
    return /^(acks|retries|[a-z]+(\.[a-z]+)+)$/.test(key) ? { key, style: 'text' } : null;
  }
  const known = /^[A-Z][a-z]\w+$/.test(text) && textAt(code, index + 1) === '=' ? knownKeyAtEnd(text) : null;
  const isMember =
    known && !known.homeMade && (known.name || /^(bootstrap\.servers|group\.id)$/.test(known.key));
  return isMember ? { key: text, style: 'member' } : null;
}

export function siteAt(code: Code, index: number): Site | null {
  const found = keyAt(code, index);
  if (!found) return null;
  let { key } = found;
  let keyStart = found.style === 'member' ? index : chainStart(code, index);
  let keyEnd = index + 1;
  const role = PREFIX_CALL.exec(textAt(code, keyStart - 2))?.[1];
  if (role) {
    key = `${role.replace('C', '.c')}.${key}`;
    keyStart = chainStart(code, keyStart - 2);
    keyEnd += 1;
  }
  // After `PRODUCER_PREFIX +`, this is only the end of a key.
  if (textAt(code, keyStart - 1) === '+') return null;
  const joint = textAt(code, keyEnd) === ']' ? keyEnd + 1 : keyEnd;
  const isArgument = textAt(code, joint) === ',' && SETTER.test(callerOf(code, keyStart));
  const isDeclared = found.style !== 'member' && joint === keyEnd && textAt(code, joint) === '=';
  if (isDeclared || (!isArgument && !/^(:|=|to|=>)$/.test(textAt(code, joint)))) return null;
  return { ...found, key, keyStart, keyEnd, valueStart: joint + 1, valueEnd: expressionEnd(code, joint + 1) };
}

/** The call, assignment or list item that holds one pair, with what must follow a copy of it. */
export function unitOf(code: Code, site: Site): { from: number; to: number; ending: string } {
  const before = textAt(code, site.keyStart - 1);
  const isCall =
    before === '(' &&
    textAt(code, site.valueEnd) === ')' &&
    !/^(of|mapOf)$/.test(textAt(code, site.keyStart - 2));
  const to = site.valueEnd + (isCall ? 1 : 0);
  const hasReceiver =
    isCall || before === '.' || (before === '[' && !code.tokens[site.keyStart - 1]?.beginsLine);
  if (!hasReceiver) return { from: site.keyStart - (before === '[' ? 1 : 0), to, ending: ',' };
  const from = chainStart(code, site.keyStart - 2);
  if (textAt(code, from - 1) === '.') return { from: from - 1, to, ending: '' };
  const isItem = textAt(code, site.keyStart - 2) === 'entry';
  return { from, to, ending: isItem ? ',' : textAt(code, to) === ';' ? ';' : '' };
}

function spelled(code: Code, site: Site, [key, value]: Pair): Pair {
  if (site.style === 'member') {
    if (/^(Acks|IsolationLevel|AutoOffsetReset)$/.test(key)) return [key, `${key}.${value}`];
    return [key, /^(true|false|\d+)$/.test(value) ? value : `"${value}"`];
  }
  const quote = textAt(code, site.keyStart).startsWith("'") ? "'" : '"';
  const constant = constantOfKey(key);
  const owner = textAt(code, site.keyEnd - 3);
  const role = lookUp({ ProducerConfig: 'producer', ConsumerConfig: 'consumer' } as const, owner);
  const isConstant = constant && site.style === 'constant' && role && javaType(key, role);
  const name = isConstant ? `${owner}.${constant}` : quote + key + quote;
  return [name, quote + value + quote];
}

function addition(code: Code, site: Site, path: string[], pairs: Pair[]): Edit {
  const { from, to, ending } = unitOf(code, site);
  const unit = spanOf(code, from, to);
  const key = spanOf(code, site.keyStart, site.keyEnd);
  const value = spanOf(code, site.valueStart, site.valueEnd);
  const joint = code.text.slice(key.end, value.start).replace(/\s+/g, ' ');
  const [head, tail] = [code.text.slice(unit.start, key.start), code.text.slice(value.end, unit.end)];
  const copyOf = ([name, next]: Pair): string =>
    head + spelled(code, site, [[...path, name].join('.'), next]).join(joint) + tail + ending;
  return insertion(unit.start, pairs.map((pair) => copyOf(pair) + gapBefore(code.text, unit.start)).join(''));
}

export function entryOf(code: Code, site: Site): Entry {
  const key = spanOf(code, site.keyStart, site.keyEnd);
  return {
    key: site.key,
    written: unquoted(code.text.slice(key.start, key.end)),
    ...valueFor(code, site.valueStart, site.valueEnd),
    isNumber: /^-?\d+$/.test(joined(code, site.valueStart, site.valueEnd)),
    at: key.start,
    span: spanOf(code, site.valueStart, site.valueEnd),
    write: (value) => spelled(code, site, [site.key, value])[1],
    add: (path, pairs) => addition(code, site, path, pairs),
  };
}

/** Spring's setters and Micronaut's annotation, which set a key without naming it. */
export function impliedEntry(code: Code, index: number): Entry | null {
  const isAnnotated = callerOf(code, index) === 'KafkaClient';
  const keys: Record<string, string> = isAnnotated
    ? { acks: 'acks', transactionalId: 'transactional.id' }
    : { setTransactionIdPrefix: 'transactional.id', setAckMode: 'ack-mode' };
  const key = lookUp(keys, textAt(code, index));
  if (!key) return null;
  const value = { valueStart: index + 2, valueEnd: expressionEnd(code, index + 2) };
  const entry = entryOf(code, { key, style: 'text', keyStart: index, keyEnd: index + 1, ...value });
  return isAnnotated && key === 'acks'
    ? { ...entry, isNumber: false, write: () => 'KafkaClient.Acknowledge.ALL', add: () => insertion(0, '') }
    : entry;
}
