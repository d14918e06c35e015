import { backoffTotalMs, CONNECT_RETRY } from '@/lib/kafka/backoff';
import { parseScenario } from '@/lib/scenario/parse';
import type { Scenario } from '@/lib/scenario/types';
import { type Fix, OUTAGE_MS, proposeFix } from './fix';
import type { CheckOptions, Effective, ProducerCheck } from './types';

export type ProofKind = 'producer' | 'replicas' | 'aborted' | 'consumer' | 'outage';
export type Weakness =
  | 'unconfirmed'
  | 'noRetries'
  | 'leaderOnly'
  | 'retryDuplicates'
  | 'restartDuplicates'
  | Exclude<ProofKind, 'producer'>;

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
  /** As configured, then with the cure. */
  runs: ProofRun[];
  /** Null where the cure lies in the topic, in the code or in another file. */
  fix: Fix | null;
}

/** Enough to outlast a change of leader; the run's client has no deadline that would end more. */
const MOST_RETRIES = 30;
/** How long the run's producer tries to reconnect. */
const RUN_PATIENCE_MS = backoffTotalMs(
  CONNECT_RETRY.retries,
  CONNECT_RETRY.initialRetryTime,
  CONNECT_RETRY.maxRetryTime,
);
const JUST_PAST = 1.25;
const LAST = 10;

type Parts = Record<string, unknown> & { topic?: object; application?: object };
type Build = (effective: Effective, parts: Parts) => Scenario;

/**
 * KafkaJS's own defects must not be blamed on the configuration. So each send is awaited, and a producer is
 * never used after an error: it is replaced, or the error is the point and hits the last message.
 */
function builderFor({ topic }: ProducerCheck): Build {
  const replicas = Math.min(3, topic.replicationFactor);
  return (effective, parts) =>
    parseScenario({
      ...parts,
      topic: {
        'replication.factor': replicas,
        'min.insync.replicas': Math.min(replicas, topic.minInsyncReplicas[0] ?? 1, 2),
        ...parts.topic,
      },
      producer: {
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

function pair(before: Scenario, after: Scenario): ProofRun[] {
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
  return {
    kind: 'producer',
    weakness,
    fix,
    runs: pair(build(effective, parts), build(fix?.producer.effective ?? cured, parts)),
  };
}

/** Unclean election stands for a leader whose disk does not come back. */
function replicasProof(producer: ProducerCheck, effective: Effective): Proof {
  const run = (minimum: number): Scenario =>
    builderFor(producer)(effective, {
      ...REPORT_ERRORS,
      topic: {
        'replication.factor': 3,
        'min.insync.replicas': minimum,
        'unclean.leader.election.enable': true,
      },
      faults: ['stop-followers', 'crash-leader'].map((kind) => ({ kind, message: LAST })),
    });
  return { kind: 'replicas', weakness: 'replicas', fix: null, runs: pair(run(1), run(2)) };
}

function abortedProof(producer: ProducerCheck, effective: Effective, fix: Fix | null): Proof {
  const run = (level: string): Scenario =>
    builderFor(producer)(effective, {
      consumer: { 'isolation.level': level },
      faults: [{ kind: 'abort-transaction', message: 3 }],
    });
  return {
    kind: 'aborted',
    weakness: 'aborted',
    fix,
    runs: pair(run('read_uncommitted'), run('read_committed')),
  };
}

function consumerProof(producer: ProducerCheck, effective: Effective): Proof {
  const { commit, isolation } = producer.consumer;
  const consumer = {
    'isolation.level': isolation === 'unknown' ? 'read_committed' : isolation,
    commit: commit === 'transaction' ? commit : commit.startsWith('auto') ? 'auto' : 'after',
    start: 'after-producer',
  };
  const run = (deduplicate: boolean): Scenario =>
    builderFor(producer)(effective, {
      consumer: { ...consumer, deduplicate },
      faults: [{ kind: 'crash-consumer', message: 4 }],
    });
  return { kind: 'consumer', weakness: 'consumer', fix: null, runs: pair(run(false), run(true)) };
}

/** The clock is scaled so that the client's limit falls on the moment when the run's producer gives up. */
function outageRun(producer: ProducerCheck, realMs: number, isFixed: boolean): ProofRun {
  const limit = producer.outage?.unreachableMs ?? null;
  const scaled = limit === null ? realMs / 60 : limit === 0 ? realMs : (realMs / limit) * RUN_PATIENCE_MS;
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
  return { kind: 'outage', weakness: 'outage', fix, runs: [...tooLong, ...threeMinutes] };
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
  const hasOneCopy = effective.retries > 0 && answers.durability.some(({ answer }) => answer === 'oneCopy');
  return [
    ...(effective.transactional
      ? []
      : [producerProof(producer, effective, proposeFix(text, options, index))]),
    ...(answers.readsAborted
      ? [abortedProof(producer, effective, proposeFix(text, options, index, 'isolation'))]
      : []),
    consumerProof(producer, effective),
    ...(hasOneCopy ? [replicasProof(producer, effective)] : []),
    outageProof(producer, proposeFix(text, options, index, 'outage')),
  ];
}

/** The settings that the run cannot carry over: KafkaJS has no such thing, or the run is kept short. */
export function leftOutOfRuns({ settings, client }: ProducerCheck): {
  noEquivalent: string[];
  shortened: string[];
} {
  const among = (pattern: RegExp): string[] =>
    settings.map(({ name }) => name).filter((name) => pattern.test(name));
  const isCapped = settings.some(({ name, value }) => name === 'retries' && Number(value) > MOST_RETRIES);
  return {
    noEquivalent: client === 'kafkajs' ? [] : among(/^(delivery|linger|processing|exactly)/),
    shortened: [...(isCapped ? ['retries'] : []), ...among(/^(request\.timeout|retry\.backoff)\.ms$/)],
  };
}
