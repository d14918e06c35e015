import { backoffTotalMs } from '@/lib/core/kafka/backoff';
import { INT32_MAX } from '@/lib/limits';
import { CLIENT_RULES } from './clients';
import { lookUp } from './clients/client';
import type { Draft } from './dialects/dialect';
import { bare } from './text';
import type {
  Answers,
  Client,
  ConsumerBeside,
  Durability,
  Effective,
  Outage,
  RunningGuarantee,
  Setting,
  SettingName,
  TopicCheck,
} from './types';
import { OUTAGE_MS } from './wanted-settings';

export function guaranteeOf({ acks, retries, idempotent, transactional }: Effective): RunningGuarantee {
  if (acks === 0 || retries === 0) return 'at-most-once';
  if (acks === 1) return 'no-guarantee';
  if (transactional) return 'transactional';
  return idempotent ? 'idempotent' : 'at-least-once';
}

/** KafkaJS asks the other way round: readUncommitted. */
const ISOLATION = {
  readcommitted: 'read_committed',
  false: 'read_committed',
  readuncommitted: 'read_uncommitted',
  true: 'read_uncommitted',
} as const;

export function consumerOf(
  settings: Setting[],
  { hasConsumer: inFile, dialect, offsetsInTransaction }: Draft,
  client: Client,
  transactional: boolean,
): ConsumerBeside {
  const valueFor = (name: SettingName): string =>
    bare(settings.find((setting) => setting.name === name)?.value ?? '');
  const flagFor = (name: SettingName): boolean | null => CLIENT_RULES[client].flag(valueFor(name));
  const commit = (): ConsumerBeside['commit'] => {
    const auto = flagFor('enable.auto.commit');
    if (auto === null) return 'unknown';
    // librdkafka stores an offset as it hands the message over, and Quarkus polls ahead of its processing.
    const isEarly = client === 'librdkafka' ? flagFor('enable.auto.offset.store') : dialect === 'quarkus';
    if (auto) return isEarly ? 'auto-early' : 'auto';
    if (transactional && inFile && offsetsInTransaction) return 'transaction';
    return dialect === 'streams' || /^(record|batch|time|count)/.test(valueFor('ack-mode'))
      ? 'after'
      : 'manual';
  };
  const isolation = lookUp(ISOLATION, valueFor('isolation.level')) ?? 'unknown';
  return { inFile, isolation, commit: commit(), settings };
}

function durability({ acks }: Effective, minimum: number, replicas: number): Durability {
  if (acks !== 'all') return acks === 0 ? 'unconfirmed' : 'leaderOnly';
  if (minimum > replicas) return 'neverWritable';
  return minimum === 1 ? 'oneCopy' : 'replicated';
}

export function answersOf(
  effective: Effective,
  { commit, isolation }: ConsumerBeside,
  topic: TopicCheck,
  skipsFailed: boolean,
): Answers {
  const guarantee = guaranteeOf(effective);
  const mayLose = guarantee === 'at-most-once' || guarantee === 'no-guarantee';
  const isOpen = commit === 'manual' || commit === 'unknown';
  const effect = commit === 'auto-early' ? 'skipsOrRepeats' : isOpen ? 'depends' : 'repeats';
  const transactional = commit === 'transaction' ? 'once' : 'onceWithOffsets';
  return {
    log: guarantee === 'at-most-once' ? (effective.acks === 0 ? 'unconfirmed' : 'noRetries') : guarantee,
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
