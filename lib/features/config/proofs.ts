import { CONNECT_PATIENCE_MS, MAX_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import { overlay } from '@/lib/core/scenario/overlay';
import { parseScenario } from '@/lib/core/scenario/parse';
import type { Scenario } from '@/lib/core/scenario/types';
import { CURES, type CureName, curesOf, cureToTry, TREATMENTS } from '@/lib/explain/cure/cures';
import type { KafkaCause } from '@/lib/explain/diagnosis/diagnose';
import { LIMITS } from '@/lib/limits';
import { type Fix, type FixGoal, proposeFix } from './fix';
import type { CheckOptions, Effective, ProducerCheck } from './types';
import { OUTAGE_MS } from './wanted-settings';

export type ProofKind = 'producer' | 'replicas' | 'aborted' | 'consumer' | 'outage';

/** What is weak about a configuration, with the cause of the anomaly that a fault then brings about. */
export const WEAKNESSES = {
  unconfirmed: 'never-arrived',
  noRetries: 'retries-ran-out',
  leaderOnly: 'failover',
  retryDuplicates: 'client-retry',
  restartDuplicates: 'successor-repeats',
  replicas: 'failover',
  aborted: 'read-uncommitted',
  consumer: 'read-again',
  outage: 'retries-ran-out',
} satisfies Record<string, KafkaCause>;

export type Weakness = keyof typeof WEAKNESSES;

export interface ProofRun {
  /** Holds recognised delivery settings only: no name, host or id from the file. */
  scenario: Scenario;
  isFixed: boolean;
  /** For an outage: its real length, and how long it lasts in the run. */
  clock?: { realMs: number; runMs: number };
}

export interface Proof {
  kind: ProofKind;
  weakness: Weakness;
  /** The cause's cure first, then what else the fix brings. */
  cures: CureName[];
  /** As configured, then with the cure. */
  runs: ProofRun[];
  /** Null where the cure lies in the topic, in the code or in another file. */
  fix: Fix | null;
}

/** Enough to outlast a change of leader; the run's client has no deadline that would end more. */
const MOST_RETRIES = 30;
/** The time-outs that KafkaJS has too, with the least and the most that a run takes. */
const TIMEOUTS = {
  'request.timeout.ms': [1, LIMITS.durationMs],
  'retry.backoff.ms': [0, LIMITS.durationMs],
  // A broker refuses more, unless its transaction.max.timeout.ms is raised.
  'transaction.timeout.ms': [1, 900_000],
} as const;
const JUST_PAST = 1.25;
const LAST = 10;

type Parts = Record<string, unknown> & { topic?: object; application?: object };
type Build = (effective: Effective, parts: Parts) => Scenario;

export function numberOf({ settings }: Pick<ProducerCheck, 'settings'>, key: string): number | undefined {
  const value = Number(settings.find(({ name }) => name === key)?.value ?? Number.NaN);
  return Number.isInteger(value) ? value : undefined;
}

function timeoutsOf(producer: ProducerCheck): Record<string, number> {
  return Object.fromEntries(
    Object.entries(TIMEOUTS).flatMap(([key, [least, most]]) => {
      const ms = numberOf(producer, key);
      return ms === undefined ? [] : [[key, Math.min(most, Math.max(least, ms))]];
    }),
  );
}

/**
 * KafkaJS's own defects must not be blamed on the configuration. So each send is awaited, and a producer is
 * never used after an error: it is replaced, or the error is the point and hits the last message.
 */
function builderFor(producer: ProducerCheck): Build {
  const { topic } = producer;
  const replicas = Math.min(3, topic.replicationFactor);
  return (effective, parts) =>
    parseScenario({
      ...parts,
      topic: {
        'replication.factor': replicas,
        'min.insync.replicas': Math.min(replicas, topic.minInsyncReplicas[0] ?? 1),
        ...parts.topic,
      },
      producer: {
        ...timeoutsOf(producer),
        acks: effective.acks,
        retries: Math.min(effective.retries, MOST_RETRIES),
        'enable.idempotence': effective.idempotent,
        'max.in.flight.requests.per.connection': effective.inFlight,
        'transactional.id': effective.transactional ? 'transfers' : null,
      },
      // Without acks, the next send could slip into a connection that is being cut.
      application: {
        messages: LAST,
        onError: 'restart',
        intervalMs: effective.acks === 0 ? 100 : 0,
        ...parts.application,
      },
    });
}

const REPORT_ERRORS = { application: { onError: 'skip' } };

function smallestFault({ acks, retries, idempotent }: Effective, replicas: number): [Weakness, Parts] {
  if (acks === 0) return ['unconfirmed', { faults: [{ kind: 'lose-request', message: 3 }] }];
  if (retries === 0)
    return ['noRetries', { ...REPORT_ERRORS, faults: [{ kind: 'lose-request', message: LAST }] }];
  if (acks === 1 && replicas > 1) return ['leaderOnly', { faults: [{ kind: 'crash-leader', message: 4 }] }];
  if (idempotent) return ['restartDuplicates', { faults: [{ kind: 'crash-producer', message: 3 }] }];
  return ['retryDuplicates', { faults: [{ kind: 'lose-ack', message: 3 }] }];
}

export function pair(before: Scenario, after: Scenario): ProofRun[] {
  return [
    { scenario: before, isFixed: false },
    { scenario: after, isFixed: true },
  ];
}

function producerProof(producer: ProducerCheck, effective: Effective, fix: Fix | null): Proof {
  const build = builderFor(producer);
  const [weakness, parts] = smallestFault(effective, producer.topic.replicationFactor);
  const cured: Effective = {
    ...effective,
    acks: 'all',
    retries: MOST_RETRIES,
    idempotent: true,
    transactional: effective.idempotent,
  };
  const before = build(effective, parts);
  const cause = WEAKNESSES[weakness];
  // The fix makes the retries safe that the other cures bring about.
  const further = TREATMENTS[cause].narrows ?? cureToTry('client-retry', before);
  const isShort = fix !== null && !fix.producer.idempotent;
  const cures = [...new Set([cureToTry(cause, before), further])].filter(
    (cure) => !isShort || cure !== 'idempotence',
  );
  const runs = pair(before, builderFor(fix?.producer ?? producer)(fix?.producer.effective ?? cured, parts));
  return { kind: 'producer', weakness, cures, fix, runs };
}

/** For a weakness outside the producer, whose cure is laid over the run as it stands. */
function overlaidProof(kind: ProofKind & Weakness, before: Scenario, fix: Fix | null = null): Proof {
  const cure = cureToTry(WEAKNESSES[kind], before);
  const runs = pair(before, overlay(before, CURES[cure].settings));
  return { kind, weakness: kind, cures: [cure], fix, runs };
}

/** Unclean election stands for a leader whose disk does not come back. */
const ONE_REPLICA_LEFT = {
  ...REPORT_ERRORS,
  topic: { 'replication.factor': 3, 'min.insync.replicas': 1, 'unclean.leader.election.enable': true },
  faults: ['stop-followers', 'crash-leader'].map((kind) => ({ kind, message: LAST })),
};

const ABORT = {
  consumer: { 'isolation.level': 'read_uncommitted' },
  faults: [{ kind: 'abort-transaction', message: 3 }],
};

function consumerCrash({ consumer: { commit, isolation } }: ProducerCheck): Parts {
  const consumer = {
    'isolation.level': isolation === 'unknown' ? 'read_committed' : isolation,
    commit: commit === 'transaction' ? commit : commit === 'auto' ? commit : 'after',
    start: 'after-producer',
  };
  return { consumer, faults: [{ kind: 'crash-consumer', message: 4 }] };
}

/** The clock is scaled so that the client's limit falls on the moment when the run's producer gives up. */
function outageRun(producer: ProducerCheck, realMs: number, isFixed: boolean): ProofRun {
  const limit = producer.outage?.unreachableMs ?? null;
  const scaled = limit === null ? realMs / 60 : limit === 0 ? realMs : (realMs / limit) * CONNECT_PATIENCE_MS;
  const runMs = Math.max(1, Math.round(scaled));
  const parts = { ...REPORT_ERRORS, faults: [{ kind: 'outage', message: LAST, ms: runMs }] };
  return {
    scenario: builderFor(producer)(producer.effective as Effective, parts),
    isFixed,
    clock: { realMs, runMs },
  };
}

function outageProof(producer: ProducerCheck, fix: Fix | null): Proof {
  const limit = producer.outage?.unreachableMs ?? null;
  const tooLong = limit === null ? [] : [outageRun(producer, limit === 0 ? 1000 : limit * JUST_PAST, false)];
  const survives = fix !== null || limit === null || limit > OUTAGE_MS;
  const threeMinutes = survives ? [outageRun(fix?.producer ?? producer, OUTAGE_MS, fix !== null)] : [];
  return {
    kind: 'outage',
    weakness: 'outage',
    cures: curesOf(WEAKNESSES.outage),
    fix,
    runs: [...tooLong, ...threeMinutes],
  };
}

/** The runs that test a verdict, the smallest breaking fault first. A producer that would not start has none. */
export function proofsFor(
  text: string,
  options: CheckOptions,
  index: number,
  producer: ProducerCheck,
): Proof[] {
  const { effective, answers } = producer;
  if (!effective || !answers) return [];
  const build = builderFor(producer);
  const hasOneCopy = effective.retries > 0 && answers.durability.some(({ answer }) => answer === 'oneCopy');
  const fixFor = (goal: FixGoal): Fix | null => proposeFix(text, options, index, goal);
  return [
    // The lab's application awaits each send, so no run can show what an unflushed one loses.
    ...(effective.transactional || effective.isUnflushed
      ? []
      : [producerProof(producer, effective, fixFor('producer'))]),
    ...(answers.readsAborted ? [overlaidProof('aborted', build(effective, ABORT), fixFor('isolation'))] : []),
    // A consumer that can lose has proofs of its own, which this one would contradict.
    ...(answers.effect === 'skipsOrRepeats' && !answers.skipsFailed
      ? []
      : [overlaidProof('consumer', build(effective, consumerCrash(producer)))]),
    ...(hasOneCopy ? [overlaidProof('replicas', build(effective, ONE_REPLICA_LEFT))] : []),
    ...(producer.outage ? [outageProof(producer, fixFor('outage'))] : []),
  ];
}

/** The settings that a run does not carry over: KafkaJS has no such thing, or the run has another value. */
export function leftOutOfRun(
  producer: ProducerCheck,
  scenario: Scenario,
): { noEquivalent: string[]; shortened: string[] } {
  const standsIn = scenario.client !== producer.client;
  const lacking = standsIn
    ? /^(delivery|linger|processing|exactly)/
    : /^(processing|exactly|delivery\.guarantee)/;
  const inRun = { ...scenario.producer, 'retry.backoff.max.ms': MAX_BACKOFF_MS };
  return {
    noEquivalent: producer.settings.map(({ name }) => name).filter((name) => lacking.test(name)),
    shortened: Object.entries(inRun).flatMap(([key, value]) =>
      /^retries$|\.ms$/.test(key) && (numberOf(producer, key) ?? value) !== value ? key : [],
    ),
  };
}
