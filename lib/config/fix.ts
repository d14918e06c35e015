import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { backoffTotalMs } from '@/lib/kafka/backoff';
import { readConfig } from './check';
import { INT32_MAX, isAtLeast } from './clients/client';
import type { Entry, Pair } from './containers/source';
import type { Draft } from './dialects/dialect';
import { isConsumerSetting } from './dialects/keys';
import { ConfigError } from './error';
import { applyEdits, type Edit } from './text';
import { type CheckOptions, IN_FLIGHT, type ProducerCheck, type SettingName } from './types';

export const OUTAGE_MS = 180_000;
/** A deadline that a three-minute outage fits into with room to spare. */
const PATIENT_MS = 300_000;
/** A new leader is chosen only once the old one's session has run out, which takes about this long. */
const FAILOVER_MS = 15_000;

export type FixGoal = 'producer' | 'isolation' | 'outage';
type Wanted = [SettingName, string];

export interface Fix {
  /** The whole file with the fix. */
  text: string;
  /** Without context, which would carry the file's other lines into a report. */
  hunks: StructuredPatchHunk[];
  /** What checking the fixed file gives. */
  producer: ProducerCheck;
}

function valueFor({ settings }: ProducerCheck, name: SettingName): string | null {
  return settings.find((setting) => setting.name === name)?.value ?? null;
}

function transactionSwitch(draft: Draft, { clientVersion }: ProducerCheck): Wanted {
  const [name, value] = draft.transactionSwitch ?? ['transactional.id', 'transfers'];
  return [name, isAtLeast(clientVersion, '3.0.0') ? value : value.replace('_v2', '')];
}

/** Each refused value gets one that the client takes. */
function repairs(draft: Draft, producer: ProducerCheck): Wanted[] {
  const safe: Partial<Record<string, string>> = {
    acks: 'all',
    'enable.idempotence': 'true',
    retries: String(INT32_MAX),
    [IN_FLIGHT]: '5',
  };
  return producer.refusals.flatMap(({ code, key, detail = '' }): Wanted[] => {
    const name = key as SettingName;
    if (code === 'unknownProperty') return [];
    if (code === 'deliveryTimeoutAboveTransaction') return [[name, detail]];
    if (code.startsWith('delivery')) return [[name, String(Math.max(120_000, 2 * Number(detail)))]];
    if (name === 'processing.guarantee') return [transactionSwitch(draft, producer)];
    const value = safe[name] ?? /^\d{1,9}/.exec(detail.replace(/^["']/, ''))?.[0];
    return value ? [[name, value]] : [];
  });
}

function forIdempotence(producer: ProducerCheck): Wanted[] {
  const { effective, client } = producer;
  const retries = effective?.retries ?? Number(valueFor(producer, 'retries'));
  const lasts =
    backoffTotalMs(retries, effective?.backoffMs ?? 100, effective?.backoffMaxMs ?? 1000) >= FAILOVER_MS;
  // KafkaJS has no deadline, so endless retries would never report a failure.
  const enough = client === 'kafkajs' ? '8' : String(INT32_MAX);
  const needed: [SettingName, string, boolean][] = [
    ['acks', 'all', !/^(all|-1)$/i.test(valueFor(producer, 'acks') ?? '')],
    [
      'enable.idempotence',
      'true',
      !producer.settings.some(
        ({ name, value, line }) => name === 'enable.idempotence' && line && /^true$/i.test(value ?? ''),
      ),
    ],
    [
      'retries',
      enough,
      retries === 0 || (!lasts && producer.guarantee !== 'at-least-once' && producer.guarantee !== 'refused'),
    ],
    [
      IN_FLIGHT,
      '5',
      client !== 'kafkajs' &&
        producer.settings.some(({ name, value, line }) => name === IN_FLIGHT && line && Number(value) > 5),
    ],
  ];
  return needed.filter(([, , isNeeded]) => isNeeded).map(([name, value]) => [name, value]);
}

function forProducer(draft: Draft, producer: ProducerCheck): Wanted[] {
  const { guarantee } = producer;
  if (guarantee === 'transactional' || guarantee === 'unknown') return [];
  if (guarantee === 'idempotent') {
    const deadline = producer.client === 'librdkafka' ? (producer.effective?.deliveryTimeoutMs ?? 0) : 0;
    const isWritten = producer.settings.some(({ name, line }) => name === 'delivery.timeout.ms' && line);
    const longer: Wanted[] =
      isWritten && deadline > 60_000 ? [['transaction.timeout.ms', String(deadline)]] : [];
    return [transactionSwitch(draft, producer), ...longer];
  }
  const repaired = repairs(draft, producer);
  const isStreams = repaired.some(([name]) => name === 'processing.guarantee');
  return [
    ...forIdempotence(producer).filter(([name]) => !isStreams || name !== 'enable.idempotence'),
    ...repaired,
  ];
}

function forOutage(producer: ProducerCheck): Wanted[] {
  const { effective, outage, client } = producer;
  if (!effective || !outage || (outage.unreachableMs ?? INT32_MAX) > OUTAGE_MS) return [];
  const basics = outage.unreachableMs === 0 ? forIdempotence(producer) : [];
  const { firstMs = 0, capMs = 0 } = effective.connectBackoff ?? {};
  const retries = Array.from({ length: 2000 }, (_, count) => count).find(
    (count) => backoffTotalMs(count, firstMs, capMs) >= PATIENT_MS,
  );
  const needed: [SettingName, number, boolean][] = [
    ['connect.retries', retries ?? INT32_MAX, client === 'kafkajs'],
    ['delivery.timeout.ms', PATIENT_MS, (effective.deliveryTimeoutMs ?? INT32_MAX) <= OUTAGE_MS],
    [
      'transaction.timeout.ms',
      PATIENT_MS,
      effective.transactional && effective.transactionTimeoutMs < PATIENT_MS,
    ],
  ];
  return [
    ...basics,
    ...needed.filter(([, , isNeeded]) => isNeeded).map(([name, value]): Wanted => [name, String(value)]),
  ];
}

function editsFor(draft: Draft, wanted: Wanted[]): Edit[] {
  const edits: Edit[] = [];
  const additions = new Map<string, { anchor: Entry; path: string[]; pairs: Pair[] }>();
  for (const [name, value] of new Map(wanted)) {
    const { path, key, value: spelled } = draft.place(name, value);
    const written = draft.given.flatMap((given) => (given.name === name && given.entry ? [given.entry] : []));
    // Each of KafkaJS's sends has its own acks; elsewhere only the winner counts.
    const changed = draft.dialect === 'kafkajs' && name === 'acks' ? written : written.slice(-1);
    edits.push(...changed.map((entry) => ({ ...entry.span, text: entry.write(spelled) })));
    if (changed.length > 0) continue;
    const anchor =
      draft.addTo?.(path) ?? (isConsumerSetting(name) ? draft.consumerAnchor : undefined) ?? draft.anchor;
    const addition = additions.get(path.join()) ?? { anchor, path, pairs: [] };
    additions.set(path.join(), { ...addition, pairs: [...addition.pairs, [key, spelled]] });
  }
  return [...edits, ...[...additions.values()].map(({ anchor, path, pairs }) => anchor.add(path, pairs))];
}

function isReached(goal: FixGoal, before: ProducerCheck, after: ProducerCheck): boolean {
  if (goal === 'isolation') return after.consumer.isolation === 'read_committed';
  if (goal === 'outage')
    return after.outage !== null && (after.outage.unreachableMs ?? INT32_MAX) > OUTAGE_MS;
  return after.guarantee !== before.guarantee && /^(idempotent|transactional)$/.test(after.guarantee);
}

/**
 * The smallest change, in the file's own dialect, that reaches the goal. The fixed file is checked again;
 * null means that nothing needs fixing, or that the cure lies outside this file.
 */
export function proposeFix(
  text: string,
  options: CheckOptions,
  index: number,
  goal: FixGoal = 'producer',
): Fix | null {
  const { check, drafts } = readConfig(text, options);
  const [before, draft] = [check.producers[index], drafts[index]];
  if (!before || !draft) return null;
  const isolation: Wanted[] =
    before.consumer.inFile && before.answers?.readsAborted ? [['isolation.level', 'read_committed']] : [];
  const wanted = { producer: forProducer(draft, before), outage: forOutage(before), isolation }[goal];
  if (wanted.length === 0) return null;
  let after = edited(text, options, index, editsFor(draft, wanted));
  // One change can bring a refusal to light, as when a transactional binder drops its bindings' own acks.
  if (after?.producer.guarantee === 'refused') {
    after = edited(after.text, options, index, editsFor(after.draft, repairs(after.draft, after.producer)));
  }
  if (!after || !isReached(goal, before, after.producer)) return null;
  const { hunks } = structuredPatch('', '', text, after.text, '', '', { context: 0 });
  return { text: after.text, producer: after.producer, hunks };
}

function edited(
  original: string,
  options: CheckOptions,
  index: number,
  edits: Edit[],
): { text: string; producer: ProducerCheck; draft: Draft } | undefined {
  const lineBreak = original.includes('\r\n') ? '\r\n' : '\n';
  const text = applyEdits(
    original,
    edits.map((edit) => ({ ...edit, text: edit.text.replaceAll('\n', lineBreak) })),
  );
  try {
    const { check, drafts } = readConfig(text, options);
    const [producer, draft] = [check.producers[index], drafts[index]];
    return producer && draft && { text, producer, draft };
  } catch (error) {
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}
