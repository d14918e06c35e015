import { backoffTotalMs } from '@/lib/kafka/backoff';
import { INT32_MAX } from './clients/client';
import { bare } from './text';
import type {
  Answers,
  Client,
  ConsumerCheck,
  DialectName,
  Durability,
  Effective,
  Outage,
  RunningGuarantee,
  Setting,
  SettingName,
  TopicCheck,
} from './types';

export function guaranteeOf({ acks, retries, idempotent, transactional }: Effective): RunningGuarantee {
  if (acks === 0 || retries === 0) return 'at-most-once';
  if (acks === 1) return 'no-guarantee';
  if (transactional) return 'transactional';
  return idempotent ? 'idempotent' : 'at-least-once';
}

/** At-least-once is no better than at-most-once, because it can duplicate. */
export function meets(actual: string, required: RunningGuarantee): boolean {
  const stronger: Record<RunningGuarantee, RunningGuarantee[]> = {
    'no-guarantee': ['at-most-once', 'at-least-once', 'idempotent', 'transactional'],
    'at-most-once': ['idempotent', 'transactional'],
    'at-least-once': ['idempotent', 'transactional'],
    idempotent: ['transactional'],
    transactional: [],
  };
  return actual === required || stronger[required].some((guarantee) => guarantee === actual);
}

interface ConsumerContext {
  inFile: boolean;
  client: Client;
  dialect: DialectName;
  transactional: boolean;
}

export function consumerOf(
  settings: Setting[],
  { inFile, client, dialect, transactional }: ConsumerContext,
): ConsumerCheck {
  const valueFor = (name: SettingName): string =>
    bare(settings.find((setting) => setting.name === name)?.value ?? '');
  const commit = (): ConsumerCheck['commit'] => {
    const auto = valueFor('enable.auto.commit');
    if (auto !== 'true' && auto !== 'false') return 'unknown';
    if (auto === 'true')
      return client === 'librdkafka' && valueFor('enable.auto.offset.store') === 'true'
        ? 'auto-early'
        : 'auto';
    // These frameworks put the consumed offsets into the producer's transaction themselves.
    if (transactional && inFile && /^(streams|spring-boot|cloud-stream)$/.test(dialect)) return 'transaction';
    return dialect === 'streams' || /^(record|batch|time|count)/.test(valueFor('ack-mode'))
      ? 'after'
      : 'manual';
  };
  // KafkaJS asks the other way round: readUncommitted.
  const level = valueFor('isolation.level');
  const isolation = /^(readcommitted|false)$/.test(level)
    ? 'read_committed'
    : /^(readuncommitted|true)$/.test(level)
      ? 'read_uncommitted'
      : 'unknown';
  return { inFile, isolation, commit: commit(), settings };
}

function durability({ acks }: Effective, minimum: number, replicas: number): Durability {
  if (acks !== 'all') return acks === 0 ? 'unconfirmed' : 'leaderOnly';
  if (minimum > replicas) return 'neverWritable';
  return minimum === 1 ? 'oneCopy' : 'replicated';
}

export function answersOf(
  effective: Effective,
  { commit, isolation }: ConsumerCheck,
  topic: TopicCheck,
): Answers {
  const guarantee = guaranteeOf(effective);
  const mayLose = guarantee === 'at-most-once' || guarantee === 'no-guarantee';
  const effect =
    commit === 'auto-early'
      ? 'skipsOrRepeats'
      : commit === 'manual' || commit === 'unknown'
        ? 'depends'
        : 'repeats';
  const transactional = commit === 'transaction' ? 'once' : 'onceWithOffsets';
  return {
    log: guarantee === 'at-most-once' ? (effective.acks === 0 ? 'unconfirmed' : 'noRetries') : guarantee,
    durability: topic.minInsyncReplicas.map((minInsyncReplicas) => ({
      minInsyncReplicas,
      answer: durability(effective, minInsyncReplicas, topic.replicationFactor),
    })),
    output: guarantee === 'transactional' ? transactional : mayLose ? 'skipsOrRepeats' : effect,
    effect,
    readsAborted: guarantee === 'transactional' && isolation === 'read_uncommitted',
  };
}

/**
 * Java and librdkafka spend a retry only on a request that was sent. While no broker can be reached,
 * a batch waits for its deadline instead. KafkaJS has no deadline, and counts its attempts to connect.
 */
export function outageOf(effective: Effective): Outage {
  const { retries, connectRetries, backoffMs, backoffMaxMs } = effective;
  if (effective.acks === 0) return { unreachableMs: 0, refusingMs: 0, limitedBy: 'acks' };
  if (retries === 0) return { unreachableMs: 0, refusingMs: 0, limitedBy: 'retries' };
  const limits: [SettingName, number | null][] = [
    ['delivery.timeout.ms', effective.deliveryTimeoutMs],
    [
      'connect.retries',
      connectRetries === null ? null : backoffTotalMs(connectRetries, backoffMs, backoffMaxMs),
    ],
    ['transaction.timeout.ms', effective.transactional ? effective.transactionTimeoutMs : null],
  ];
  const [[limitedBy, shortest]] = limits
    .map(([name, ms]) => [name, ms ?? INT32_MAX] as const)
    .toSorted((a, b) => a[1] - b[1]) as [[SettingName, number]];
  const deadline = limitedBy === 'connect.retries' ? INT32_MAX : shortest;
  const refusing =
    retries >= INT32_MAX ? deadline : Math.min(deadline, backoffTotalMs(retries, backoffMs, backoffMaxMs));
  const finite = (ms: number): number | null => (ms >= INT32_MAX ? null : ms);
  return { unreachableMs: finite(shortest), refusingMs: finite(refusing), limitedBy };
}
