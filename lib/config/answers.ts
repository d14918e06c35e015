import { backoffTotalMs } from '@/lib/kafka/backoff';
import { CLIENT_RULES } from './clients';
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
  const flagFor = (name: SettingName): boolean | null => CLIENT_RULES[client].flag(valueFor(name));
  const commit = (): ConsumerCheck['commit'] => {
    const auto = flagFor('enable.auto.commit');
    if (auto === null) return 'unknown';
    // librdkafka stores an offset as it hands the message over, and Quarkus polls ahead of its processing.
    const isEarly = client === 'librdkafka' ? flagFor('enable.auto.offset.store') : dialect === 'quarkus';
    if (auto) return isEarly ? 'auto-early' : 'auto';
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
  const { retries, connectRetries, connectBackoff, backoffMs, backoffMaxMs } = effective;
  if (effective.acks === 0) return { unreachableMs: 0, refusingMs: 0, limitedBy: 'acks' };
  if (retries === 0) return { unreachableMs: 0, refusingMs: 0, limitedBy: 'retries' };
  const transactionMs = effective.transactional ? effective.transactionTimeoutMs : null;
  const limits: [SettingName, number | null][] = [
    ['delivery.timeout.ms', effective.deliveryTimeoutMs],
    [
      'connect.retries',
      connectBackoff
        ? backoffTotalMs(connectRetries ?? 0, connectBackoff.firstMs, connectBackoff.capMs)
        : null,
    ],
    ['request.timeout.ms', effective.expiryMs ?? null],
    ['transaction.timeout.ms', transactionMs],
  ];
  const [[limitedBy, shortest]] = limits
    .map(([name, ms]) => [name, ms ?? INT32_MAX] as const)
    .toSorted((a, b) => a[1] - b[1]) as [[SettingName, number]];
  const deadline = Math.min(effective.deliveryTimeoutMs ?? INT32_MAX, transactionMs ?? INT32_MAX);
  const refusing =
    retries >= INT32_MAX ? deadline : Math.min(deadline, backoffTotalMs(retries, backoffMs, backoffMaxMs));
  const finite = (ms: number): number | null => (ms >= INT32_MAX ? null : ms);
  return { unreachableMs: finite(shortest), refusingMs: finite(refusing), limitedBy };
}
