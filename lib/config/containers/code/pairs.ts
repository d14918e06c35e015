import { type Edit, gapBefore, insertion, unquoted } from '../../text';
import type { Entry, Pair, Source } from '../source';
import { type Code, chainStart, expressionEnd, readCode, spanOf, textAt } from './tokens';
import { valueFor } from './values';

const DOTNET_KEY =
  /^(Acks|EnableIdempotence|MessageSendMaxRetries|MaxInFlight|TransactionalId|(Message|Request|Transaction|Socket)TimeoutMs|LingerMs|RetryBackoff(Max)?Ms|BootstrapServers|GroupId|IsolationLevel|EnableAuto(Commit|OffsetStore))$/;
const IN_FLIGHT = 'MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION';

/** A key and its value in the code, by token index; each end lies after the last token. */
interface Site {
  key: string;
  style: 'text' | 'constant' | 'member';
  keyStart: number;
  keyEnd: number;
  valueStart: number;
  valueEnd: number;
}

function keyAt(code: Code, index: number): Pick<Site, 'key' | 'style'> | null {
  const text = textAt(code, index);
  if (code.tokens[index]?.kind === 'string') {
    const key = unquoted(text);
    return /^(acks|retries|[a-z]+(\.[a-z]+)+)$/.test(key) ? { key, style: 'text' } : null;
  }
  if (/^[A-Z_]+_CONFIG$/.test(text) || text === IN_FLIGHT) {
    const key = text
      .replace(/(_CLASS)?_CONFIG$/, '')
      .toLowerCase()
      .replaceAll('_', '.');
    return { key, style: 'constant' };
  }
  return DOTNET_KEY.test(text) && textAt(code, index + 1) === '=' ? { key: text, style: 'member' } : null;
}

function siteAt(code: Code, index: number): Site | null {
  const found = keyAt(code, index);
  if (!found) return null;
  let { key } = found;
  let keyStart = found.style === 'constant' ? chainStart(code, index) : index;
  let keyEnd = index + 1;
  const role = /^(producer|consumer|topic)Prefix$/.exec(textAt(code, keyStart - 2))?.[1];
  if (role) [key, keyStart, keyEnd] = [`${role}.${key}`, chainStart(code, keyStart - 2), keyEnd + 1];
  const joint = textAt(code, keyEnd) === ']' ? keyEnd + 1 : keyEnd;
  const caller = textAt(code, (code.tokens[keyStart]?.parent ?? 0) - 1);
  const isArgument =
    textAt(code, joint) === ',' && /^(put\w*|set\w*|SetKey|entry|of|with\w*|add|Add|Set)$/.test(caller);
  if (!isArgument && !/^(:|=|to|=>)$/.test(textAt(code, joint))) return null;
  return { ...found, key, keyStart, keyEnd, valueStart: joint + 1, valueEnd: expressionEnd(code, joint + 1) };
}

/** The call, assignment or list item that holds one pair, with what must follow a copy of it. */
function unitOf(code: Code, site: Site): { from: number; to: number; ending: string } {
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

/** Names the map that a pair goes into: a variable from its last assignment on, or a literal. */
function ownerOf(code: Code, site: Site): { id: string; name?: string } {
  const { from, ending } = unitOf(code, site);
  const variable = (name: string, before: number): { id: string; name: string } => ({
    id: `${name}@${code.assignments.get(name)?.findLast((index) => index <= before)}`,
    name,
  });
  if (textAt(code, from) === '.') return { id: '' };
  const receiver = textAt(code, from) === 'this' ? from + 2 : from;
  if (ending !== ',' && /^[.[]$/.test(textAt(code, receiver + 1)))
    return variable(textAt(code, receiver), from);
  const bracket = code.tokens[from]?.parent ?? -1;
  for (let index = bracket; index > 0 && index > bracket - 20 && textAt(code, index) !== ';'; index -= 1) {
    if (textAt(code, index) === '=') {
      const name = [1, 2, 3]
        .map((back) => textAt(code, index - back))
        .find((text) => code.assignments.get(text)?.includes(index + 1));
      if (name) return variable(name, index + 1);
    }
  }
  return { id: `@${bracket}` };
}

function spelled(code: Code, site: Site, [key, value]: Pair): Pair {
  if (site.style === 'member') {
    if (key === 'Acks' || key === 'IsolationLevel') return [key, `${key}.${value}`];
    return [key, /^(true|false|\d+)$/.test(value) ? value : `"${value}"`];
  }
  const quote = textAt(code, site.keyStart).startsWith("'") ? "'" : '"';
  const constant = key.toUpperCase().replaceAll('.', '_');
  const isConstant = site.style === 'constant' && textAt(code, site.keyEnd - 3) === 'ProducerConfig';
  const name = isConstant
    ? `ProducerConfig.${constant}${constant === IN_FLIGHT ? '' : '_CONFIG'}`
    : quote + key + quote;
  return [name, quote + value + quote];
}

function addition(code: Code, site: Site, path: string[], pairs: Pair[]): Edit {
  const { from, to, ending } = unitOf(code, site);
  const unit = spanOf(code, from, to);
  const [key, value] = [
    spanOf(code, site.keyStart, site.keyEnd),
    spanOf(code, site.valueStart, site.valueEnd),
  ];
  const joint = code.text.slice(key.end, value.start).replace(/\s+/g, ' ');
  const [head, tail] = [code.text.slice(unit.start, key.start), code.text.slice(value.end, unit.end)];
  const copies = pairs.map(([name, next]) =>
    spelled(code, site, [[...path, name].join('.'), next]).join(joint),
  );
  return insertion(
    unit.start,
    copies.map((copy) => head + copy + tail + ending + gapBefore(code.text, unit.start)).join(''),
  );
}

function entryOf(code: Code, site: Site): Entry {
  const key = spanOf(code, site.keyStart, site.keyEnd);
  return {
    key: site.key,
    written: unquoted(code.text.slice(key.start, key.end)),
    ...valueFor(code, site.valueStart, site.valueEnd),
    at: key.start,
    span: spanOf(code, site.valueStart, site.valueEnd),
    write: (value) => spelled(code, site, [site.key, value])[1],
    add: (path, pairs) => addition(code, site, path, pairs),
  };
}

/** Spring's setters and Micronaut's annotation, which set a key without naming it. */
function impliedEntry(code: Code, index: number): Entry | null {
  const text = textAt(code, index);
  const isAnnotated = textAt(code, (code.tokens[index]?.parent ?? 0) - 1) === 'KafkaClient';
  const keys: Record<string, string> = isAnnotated
    ? { acks: 'acks', transactionalId: 'transactional.id' }
    : { setTransactionIdPrefix: 'transactional.id', setAckMode: 'ack-mode' };
  const key = Object.hasOwn(keys, text) ? keys[text] : undefined;
  if (!key) return null;
  const site: Site = {
    key,
    style: 'text',
    keyStart: index,
    keyEnd: index + 1,
    valueStart: index + 2,
    valueEnd: expressionEnd(code, index + 2),
  };
  const entry = entryOf(code, site);
  return isAnnotated && key === 'acks'
    ? { ...entry, write: () => 'KafkaClient.Acknowledge.ALL', add: () => insertion(0, '') }
    : entry;
}

/** Settings that code puts into a map or a config object: Java, Kotlin, C#, Python, Go and Rust. */
export function readSettingPairs(text: string): Source[] {
  const code = readCode(text);
  const isLibrdkafka =
    /confluent[_.-]kafka|@confluentinc|rdkafka|ConfigMap\s*\{|\bProducer\s*\(|['"]acks['"]\s*:/i.test(text);
  const client =
    isLibrdkafka && !/org\.apache\.kafka|ProducerConfig\.[A-Z]{2}/.test(text) ? 'librdkafka' : undefined;
  const sources = new Map<string, Source>();
  const sourceFor = (id: string, name?: string): Source =>
    sources.get(id) ?? (sources.set(id, { syntax: 'code', name, client, entries: [] }).get(id) as Source);
  let current = '';
  for (let index = 0; index < code.tokens.length; index += 1) {
    if (textAt(code, index) === 'KafkaClient' && textAt(code, index - 1) === '@') current = `@${index}`;
    const implied = impliedEntry(code, index);
    if (implied) sourceFor(current).entries.push(implied);
    const site = siteAt(code, index);
    if (!site) continue;
    const { id, name } = ownerOf(code, site);
    current = id || current;
    sourceFor(current, name).entries.push(entryOf(code, site));
    index = site.valueEnd - 1;
  }
  const producer = sources.size === 1 && /Producer/.test(text);
  return [...sources.values()].map((source) => ({ ...source, producer }));
}
