import { type Edit, gapBefore, insertion } from '../../text';
import { marker, sighting } from '../sightings';
import type { Entry, Pair, Source } from '../source';
import { mapsIn } from './maps';
import { entryOf, siteAt } from './pairs';
import { type Code, expressionEnd, joined, spanOf, textAt } from './tokens';
import { valueFor } from './values';

export const GUARANTEE = 'delivery.guarantee';
export const PREFIX = 'transactional.id.prefix';
export const CHECKPOINTS = 'checkpoints';

const NOT_MODELLED = { code: 'notModelled', detail: 'Apache Flink' } as const;
const OTHER_PRODUCERS = /^(FlinkKafkaProducer\d*|KafkaProducer)$/;
const HARMLESS = /^set(BootstrapServers|RecordSerializer|TransactionNamingStrategy)$/;

/** The index of the name of each call in the chain that begins with `KafkaSink.builder()`. */
function chainAt(code: Code, sink: number): number[] {
  if (!/^\.(<.{1,150}>)?builder([<[].{1,150})?\(/.test(joined(code, sink + 1, sink + 60))) return [];
  let at = sink;
  while (at < sink + 60 && textAt(code, at) !== '(') at += 1;
  if (!/^(builder|>+|\])$/.test(textAt(code, at - 1))) return [];
  const calls = [sink];
  for (at = (code.tokens[at]?.close ?? at) + 1; textAt(code, at) === '.' && textAt(code, at + 2) === '('; ) {
    calls.push(at + 1);
    if (textAt(code, at + 1) === 'build') break;
    at = (code.tokens[at + 2]?.close ?? at + 2) + 1;
  }
  return calls;
}

function guaranteeName(code: Code, value: string): string {
  const isImported = /\bimport (org\.apache\.flink\.connector\.base\.(DeliveryGuarantee|[*_])\s*(;|$))/m.test(
    code.text,
  );
  const isFragment = !/^\s*import /m.test(code.text);
  return `${isImported || isFragment ? '' : 'org.apache.flink.connector.base.'}DeliveryGuarantee.${value.toUpperCase()}`;
}

/** Calls go last into the chain, where they beat a map of properties. */
function addition(code: Code, build: number, pairs: Pair[]): Edit {
  const { start } = spanOf(code, build - 1, build);
  const calls = pairs.map(([key, value]) => {
    if (key === GUARANTEE) return `.setDeliveryGuarantee(${guaranteeName(code, value)})`;
    return key === PREFIX ? `.setTransactionalIdPrefix("${value}")` : `.setProperty("${key}", "${value}")`;
  });
  const gap = gapBefore(code.text, start).replace(/^ $/, '');
  return insertion(start, calls.map((call) => call + gap).join(''));
}

function guaranteeAt(code: Code, from: number): string | undefined {
  const expression = joined(code, from, expressionEnd(code, from));
  const [only, another] = /^[A-Z_]+$/.test(expression) ? (code.assignments.get(expression) ?? []) : [];
  const constant =
    only === undefined || another !== undefined ? expression : joined(code, only, expressionEnd(code, only));
  return /^(?:(?:\w+\.)*DeliveryGuarantee\.)?(NONE|AT_LEAST_ONCE|EXACTLY_ONCE)$/.exec(constant)?.[1];
}

function argumentEntry(code: Code, call: number, key: string): Entry {
  const [from, to] = [call + 2, expressionEnd(code, call + 2)];
  const guarantee = key === GUARANTEE ? guaranteeAt(code, from) : undefined;
  return {
    ...marker(spanOf(code, call, call).start, textAt(code, call)),
    ...(guarantee ? { value: guarantee } : valueFor(code, from, to)),
    key,
    span: spanOf(code, from, to),
    write: (value) => (key === GUARANTEE ? guaranteeName(code, value) : `"${value}"`),
  };
}

function callEntries(code: Code, call: number, maps: Map<number, Entry[]>): Entry[] {
  const name = textAt(code, call);
  if (name === 'build' || HARMLESS.test(name)) return [];
  if (/^setDelivery?Guarantee$/.test(name)) return [argumentEntry(code, call, GUARANTEE)];
  if (name === 'setTransactionalIdPrefix') return [argumentEntry(code, call, PREFIX)];
  const site = name === 'setProperty' ? siteAt(code, expressionEnd(code, call + 2) - 1) : null;
  if (site) return [entryOf(code, site)];
  return maps.get(call + 1) ?? [marker(spanOf(code, call, call).start, name, { code: 'otherCode' })];
}

/** What the file says of checkpoints: that it takes them, takes them without aligning, or switches them off. */
function checkpointEntries(code: Code): Entry[] {
  const found = (pattern: RegExp, value: string): Entry[] =>
    [...code.uses]
      .filter(([name]) => pattern.test(name))
      .flatMap(([name, uses]) => uses.map((at) => ({ name, at })))
      .filter(({ name, at }) => name !== 'AT_LEAST_ONCE' || textAt(code, at - 2) === 'CheckpointingMode')
      .map(({ name, at }) => ({ ...marker(spanOf(code, at, at).start, name), key: CHECKPOINTS, value }));
  return [
    ...found(/^(enableCheckpointing|setCheckpointInterval)$/, 'on'),
    ...found(/^AT_LEAST_ONCE$/, 'unaligned'),
    ...found(/^disableCheckpointing$/, 'off'),
  ];
}

/** Each KafkaSink that a chain of calls builds, in Java, Scala or Kotlin. Flink's other producers are only listed. */
export function readFlink(code: Code): Source[] {
  const chains = (code.uses.get('KafkaSink') ?? [])
    .map((at) => chainAt(code, at))
    .filter(([sink]) => sink !== undefined);
  if (chains.length === 0 || code.uses.has('pyflink')) return [];
  const maps = new Map(
    mapsIn(code).flatMap(({ calls, entries }) => calls.map((call) => [call, entries] as const)),
  );
  const sinks = chains.map(([sink = 0, ...calls]): Source => {
    const last = calls.at(-1) ?? sink;
    const builder: Entry = {
      // A builder that is kept in a variable can be changed anywhere.
      ...marker(
        spanOf(code, sink, sink).start,
        'KafkaSink',
        textAt(code, last) === 'build' ? undefined : { code: 'otherCode' },
      ),
      add: (_, pairs) => addition(code, last, pairs),
    };
    const entries = [
      builder,
      ...calls.flatMap((call) => callEntries(code, call, maps)),
      ...checkpointEntries(code),
    ];
    return { syntax: 'code', framework: 'flink', client: 'java', roles: ['producer'], entries };
  });
  const others = code.tokens
    .filter(({ text }, at) => OTHER_PRODUCERS.test(text) && textAt(code, at - 1) === 'new')
    .map(({ start, text }) => sighting('producer', 'java', marker(start, text, NOT_MODELLED)));
  return [...sinks, ...others];
}
