import { backoffTotalMs } from '@/lib/core/kafka/backoff';
import { type CureName, curesOf } from '@/lib/explain/cure/cures';
import type { KafkaCause } from '@/lib/explain/diagnosis/diagnose';
import { INT32_MAX } from '@/lib/limits';
import { CLIENT_RULES, lacksIdempotence } from './clients';
import { isAtLeast } from './clients/client';
import type { Draft } from './dialects/dialect';
import type { JudgedProducer } from './program';
import { IN_FLIGHT, isModelled, type ProducerCheck, type SettingName, type Wanted } from './types';

export const OUTAGE_MS = 180_000;
/** A deadline that a three-minute outage fits into with room to spare. */
const PATIENT_MS = 300_000;
/** A new leader is chosen only once the old one's session has run out, which takes about this long. */
const FAILOVER_MS = 15_000;

function valueFor({ settings }: ProducerCheck, name: SettingName): string | null {
  return settings.find((setting) => setting.name === name)?.value ?? null;
}

/** Undefined unless a line of the file gives the setting. */
function writtenValue({ settings }: ProducerCheck, name: SettingName): string | null | undefined {
  return settings.find((setting) => setting.name === name && setting.line)?.value;
}

function transactionSwitch(draft: Draft, { clientVersion }: ProducerCheck): Wanted {
  const [name, value] = draft.transactionSwitch ?? ['transactional.id', 'transfers'];
  return [name, isAtLeast(clientVersion, '3.0.0') ? value : value.replace('_v2', '')];
}

function adapted(wanted: Wanted[], producer: ProducerCheck): Wanted[] {
  const possible = wanted.filter(([name]) => name !== 'enable.idempotence' || !lacksIdempotence(producer));
  const rules =
    isModelled(producer.client) && possible.length > 0 ? CLIENT_RULES[producer.client] : undefined;
  return rules?.adapt?.(possible, producer) ?? possible;
}

/** Each refused value gets one that the client takes. */
export function repairs(draft: Draft, producer: ProducerCheck): Wanted[] {
  const safe: Partial<Record<string, string>> = {
    acks: 'all',
    'enable.idempotence': 'true',
    retries: String(INT32_MAX),
    [IN_FLIGHT]: '5',
    'isolation.level': 'read_committed',
    'enable.auto.commit': 'false',
    'enable.gapless.guarantee': 'false',
    'queuing.strategy': 'fifo',
    'return.successes': 'true',
    'return.errors': 'true',
    'api.version': '2.8.0',
  };
  const wanted = producer.refusals.flatMap(({ code, key, detail = '' }): Wanted[] => {
    const name = key as SettingName;
    if (/^(unknownProperty|unknownKeyword|notInThisRelease|badOtherValue|notASerializer)$/.test(code))
      return [];
    if (code === 'needsIdempotence') return [['enable.idempotence', 'true']];
    if (code === 'commitIntervalAboveTransaction') return [[name, String(Math.min(100, Number(detail)))]];
    if (/AboveTransaction$|^(idempotenceNeedsValue|backoffCapTooLow)$/.test(code)) return [[name, detail]];
    // A transaction's timeout caps the deadline, so there it is the linger that has to give way.
    if (code === 'deliveryTimeoutBelowLinger' && valueFor(producer, 'transactional.id'))
      return [['linger.ms', '0']];
    if (code.startsWith('delivery')) return [[name, String(Math.max(120_000, 2 * Number(detail)))]];
    if (name === draft.transactionSwitch?.[0]) return [transactionSwitch(draft, producer)];
    const value = safe[name] ?? /^\d{1,9}/.exec(detail.replace(/^["']/, ''))?.[0];
    return value ? [[name, value]] : [];
  });
  return adapted(wanted, producer);
}

function forIdempotence(producer: ProducerCheck): Wanted[] {
  const { effective, client, guarantee } = producer;
  const retries = effective?.retries ?? Number(valueFor(producer, 'retries'));
  const lasts =
    backoffTotalMs(retries, effective?.backoffMs ?? 100, effective?.backoffMaxMs ?? 1000) >= FAILOVER_MS;
  // KafkaJS has no deadline, so endless retries would never report a failure.
  const enough = client === 'kafkajs' ? '8' : String(INT32_MAX);
  const wanted: Wanted[] = [];
  if (!/^(all|-1)$/i.test(valueFor(producer, 'acks') ?? '')) wanted.push(['acks', 'all']);
  if (!/^true$/i.test(writtenValue(producer, 'enable.idempotence') ?? ''))
    wanted.push(['enable.idempotence', 'true']);
  if (retries === 0 || (!lasts && guarantee !== 'at-least-once' && guarantee !== 'refused'))
    wanted.push(['retries', enough]);
  if (client !== 'kafkajs' && Number(writtenValue(producer, IN_FLIGHT)) > 5) wanted.push([IN_FLIGHT, '5']);
  return adapted(wanted, producer);
}

function forTransactions(draft: Draft, producer: ProducerCheck): Wanted[] {
  const deadline = producer.client === 'librdkafka' ? (producer.effective?.deliveryTimeoutMs ?? 0) : 0;
  const isWritten = writtenValue(producer, 'delivery.timeout.ms') !== undefined;
  const longer: Wanted[] =
    isWritten && deadline > 60_000 ? [['transaction.timeout.ms', String(deadline)]] : [];
  return [transactionSwitch(draft, producer), ...longer, ...(draft.alsoWanted?.transaction ?? [])];
}

function forStartingIdempotent(draft: Draft, producer: ProducerCheck): Wanted[] {
  const repaired = repairs(draft, producer);
  const isStreams = repaired.some(([name]) => name === 'processing.guarantee');
  return [
    ...forIdempotence(producer).filter(([name]) => !isStreams || name !== 'enable.idempotence'),
    ...repaired,
    ...(draft.alsoWanted?.idempotence ?? []),
  ];
}

function forOutage(producer: ProducerCheck): Wanted[] {
  const { effective, outage, client } = producer;
  if (!effective || !outage || (outage.unreachableMs ?? INT32_MAX) > OUTAGE_MS) return [];
  const wanted = outage.unreachableMs === 0 ? forIdempotence(producer) : [];
  const { firstMs = 0, capMs = 0 } = effective.connectBackoff ?? {};
  const retries = Array.from({ length: 2000 }, (_, count) => count).find(
    (count) => backoffTotalMs(count, firstMs, capMs) >= PATIENT_MS,
  );
  if (client === 'kafkajs') wanted.push(['connect.retries', String(retries ?? INT32_MAX)]);
  if ((effective.deliveryTimeoutMs ?? INT32_MAX) <= OUTAGE_MS)
    wanted.push(['delivery.timeout.ms', String(PATIENT_MS)]);
  if (effective.transactional && effective.transactionTimeoutMs < PATIENT_MS)
    wanted.push(['transaction.timeout.ms', String(PATIENT_MS)]);
  return wanted;
}

/** The cures that a configuration file can hold. The others lie in the code or on the topic. */
const IN_A_FILE: Partial<Record<CureName, (producer: JudgedProducer) => Wanted[]>> = {
  idempotence: ({ draft, weakest }) => forStartingIdempotent(draft, weakest),
  transaction: ({ draft, weakest }) => forTransactions(draft, weakest),
  retries: ({ check }) => forOutage(check),
  readCommitted: ({ check: { consumer, answers } }) =>
    consumer.inFile && answers?.readsAborted ? [['isolation.level', 'read_committed']] : [],
};

/** The best that the file can do against a cause. */
export function wantedAgainst(cause: KafkaCause, producer: JudgedProducer): Wanted[] {
  const [wantedBy] = curesOf(cause).flatMap((cure) => IN_A_FILE[cure] ?? []);
  return wantedBy?.(producer) ?? [];
}
