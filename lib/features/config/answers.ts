import { backoffTotalMs } from '@/lib/core/kafka/backoff';
import { INT32_MAX } from '@/lib/limits';
import type {
  Answers,
  ConsumerCheck,
  Durability,
  Effective,
  Outage,
  RunningGuarantee,
  SettingName,
  TopicCheck,
} from './types';
import { OUTAGE_MS } from './wanted-settings';

export function guaranteeOf({
  acks,
  retries,
  idempotent,
  transactional,
  isUnflushed,
}: Effective): RunningGuarantee {
  if (acks === 0 || retries === 0) return 'at-most-once';
  if (acks === 1 || isUnflushed) return 'no-guarantee';
  if (transactional) return 'transactional';
  return idempotent ? 'idempotent' : 'at-least-once';
}

function logAnswer(effective: Effective): Answers['log'] {
  const guarantee = guaranteeOf(effective);
  if (guarantee === 'at-most-once') return effective.acks === 0 ? 'unconfirmed' : 'noRetries';
  return effective.isUnflushed ? 'unflushed' : guarantee;
}

function durability({ acks }: Effective, minimum: number, replicas: number): Durability {
  if (acks !== 'all') return acks === 0 ? 'unconfirmed' : 'leaderOnly';
  if (minimum > replicas) return 'neverWritable';
  return minimum === 1 ? 'oneCopy' : 'replicated';
}

/** A single replica can lose whatever min.insync.replicas says, because Kafka 4 asks for no more than there are. */
export function riskOfTopic(minimum: number, replicas: number): 'loses' | 'unknown' | 'none' {
  if (Math.min(minimum, replicas) === 1) return 'loses';
  return minimum > replicas ? 'unknown' : 'none';
}

/** `sharesTransaction`: a consumer that commits in a transaction does so in this producer's. */
export function answersOf(
  effective: Effective,
  { guarantee: reading, commit, isolation, notes }: ConsumerCheck,
  topic: TopicCheck,
  sharesTransaction: boolean,
): Answers {
  const guarantee = guaranteeOf(effective);
  const mayLose = guarantee === 'at-most-once' || guarantee === 'no-guarantee';
  const isOpen = commit === 'manual' || commit === 'unknown';
  const skipsFailed = notes.some(({ code }) => code === 'skips-failed-records');
  const effect = reading === 'can-lose' ? 'skipsOrRepeats' : isOpen ? 'depends' : 'repeats';
  const transactional = commit === 'transaction' && sharesTransaction ? 'once' : 'onceWithOffsets';
  return {
    log: logAnswer(effective),
    durability: topic.minInsyncReplicas.map((minInsyncReplicas) => ({
      minInsyncReplicas,
      answer: durability(effective, minInsyncReplicas, topic.replicationFactor),
    })),
    output: guarantee === 'transactional' ? transactional : mayLose ? 'skipsOrRepeats' : effect,
    effect: skipsFailed && effect === 'repeats' ? 'skipsOrRepeats' : effect,
    skipsFailed: skipsFailed && effect === 'repeats',
    readsAborted: guarantee === 'transactional' && isolation === 'read_uncommitted',
  };
}

/** Only where the outage survived is so long that it would be taken for safe. */
function newSendsOf({ metadata }: Effective, survivedMs: number): Pick<Outage, 'newSends'> {
  if (!metadata || survivedMs <= OUTAGE_MS || metadata.waitMs >= survivedMs) return {};
  const { waitMs, droppedAfterMs } = metadata;
  const fromMs = droppedAfterMs === null ? INT32_MAX : droppedAfterMs + waitMs;
  return { newSends: { waitMs, fromMs: fromMs < survivedMs ? fromMs : null } };
}

/**
 * Java and librdkafka spend a retry only on a request that was sent. While no broker can be reached,
 * a batch waits for its deadline instead. KafkaJS has no deadline, and counts its attempts to connect.
 */
export function outageOf(effective: Effective, resends = false): Outage {
  const { retries, connectRetries, connectBackoff, backoffMs, backoffMaxMs } = effective;
  if (effective.acks === 0) return { unreachableMs: 0, refusingMs: 0, limitedBy: 'acks' };
  if (retries === 0) return { unreachableMs: 0, refusingMs: 0, limitedBy: 'retries' };
  const transactionMs = effective.transactional ? effective.transactionTimeoutMs : null;
  const connectMs =
    connectBackoff && backoffTotalMs(connectRetries ?? 0, connectBackoff.firstMs, connectBackoff.capMs);
  const limits: [SettingName, (number | null)?][] = [
    ['delivery.timeout.ms', effective.deliveryTimeoutMs],
    ['connect.retries', connectMs],
    ['request.timeout.ms', effective.expiryMs],
    ['transaction.timeout.ms', transactionMs],
  ];
  const [[limitedBy, shortest]] = limits
    .map(([name, ms]) => [name, ms ?? INT32_MAX] as const)
    .toSorted((a, b) => a[1] - b[1]) as [[SettingName, number]];
  const deadline = Math.min(effective.deliveryTimeoutMs ?? INT32_MAX, transactionMs ?? INT32_MAX);
  const refusing =
    retries >= INT32_MAX ? deadline : Math.min(deadline, backoffTotalMs(retries, backoffMs, backoffMaxMs));
  const finite = (ms: number): number | null => (ms >= INT32_MAX ? null : ms);
  // After SmallRye's KafkaSink: each resend is a whole new send, 1 to 20 s later. Endless ones end at the deadline.
  const again = resends && retries < INT32_MAX && !effective.transactional ? retries : 0;
  const lasting = (ms: number): number | null =>
    finite(ms * (again + 1) + backoffTotalMs(again, 1000, 20_000));
  const unreachableMs = lasting(shortest);
  return {
    unreachableMs,
    refusingMs: lasting(refusing),
    limitedBy,
    ...newSendsOf(effective, unreachableMs ?? INT32_MAX),
  };
}
