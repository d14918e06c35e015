import { traitsOf } from '@/lib/core/faults/catalogue';
import { settingsAt } from '@/lib/core/scenario/changes';
import { deadlineMs } from '@/lib/core/scenario/client-rules';
import type { ProducerSettings } from '@/lib/core/scenario/types';
import type { Anomaly } from '@/lib/core/view/anomalies';
import { isCopy } from '@/lib/core/view/logs';
import type { Trace } from '@/lib/core/view/requests';
import { CONSUMER_CAUSES, givingUpDuringWrite, NEVER_HANDLED } from './consumer-causes';
import type { Evidence } from './evidence';
import { uncleanElectionBehind } from './unclean-election';

export interface CauseRule {
  explains: Anomaly[];
  shows(evidence: Evidence, anomaly: Anomaly): boolean;
}

/** Errors after which a client sends again, and which pass. */
export const PASSING_ERRORS = [
  'NOT_LEADER_OR_FOLLOWER',
  'LEADER_NOT_AVAILABLE',
  'REQUEST_TIMED_OUT',
  'NETWORK_EXCEPTION',
  'NOT_ENOUGH_REPLICAS',
  'NOT_ENOUGH_REPLICAS_AFTER_APPEND',
  'KAFKA_STORAGE_ERROR',
];

function wasHitOnTheWay({ faults }: Trace): boolean {
  return faults.some((fault) => ['request', 'answer'].includes(traitsOf(fault).target));
}

/** A gap in the sequence only follows from an earlier failure. */
function wasRefused({ delivered }: Trace): boolean {
  const error = delivered?.error;
  return Boolean(error && !PASSING_ERRORS.includes(error) && error !== 'OUT_OF_ORDER_SEQUENCE_NUMBER');
}

function lackedBrokers(evidence: Evidence): boolean {
  const { failedRequests, brokersDown, attempts, toldAt, view } = evidence;
  if (failedRequests.some(({ answered }) => answered?.error?.startsWith('NOT_ENOUGH_REPLICAS'))) return true;
  const { 'replication.factor': replicas, 'min.insync.replicas': minimum } = view.scenario.topic;
  const isLeaderless = evidence.leadershipAt(attempts.at(-1)?.batch.partition ?? 0, toldAt)?.leader === null;
  // One broker on its own may not be the transaction's coordinator.
  const tooFew = brokersDown > 0 && replicas - brokersDown < Math.max(2, minimum);
  return (isLeaderless || tooFew) && !failedRequests.some(wasHitOnTheWay);
}

/** Anything else may be the program's own doing, such as an end without a flush or a commit. */
function metSetback(evidence: Evidence): boolean {
  const { failedRequests, view } = evidence;
  const producer = evidence.all('unit-begun').at(-1)?.producer;
  const own = evidence.all('unit-begun', 'request').filter((event) => event.producer === producer);
  const neverLeft = own.at(-1)?.type !== 'request';
  const isSetback = ({ faults, delivered, dropped, timedOut, closed }: Trace): boolean =>
    Boolean(
      faults.length > 0 || delivered?.error || dropped || timedOut || (closed && closed.by !== 'client'),
    );
  return failedRequests.some(isSetback) || (neverLeft && view.timeline.firstHit !== null);
}

/** The client's clock and the run's may differ by this much. */
const CLOCK_SLACK_MS = 20;

/** Whether the application was told such an error, and no sooner than its settings allow for. */
function failedAfter(
  evidence: Evidence,
  error: RegExp,
  limitMs: (producer: ProducerSettings) => number,
): boolean {
  const { scenario, judge } = evidence.view;
  const begun = evidence.all('unit-begun').at(-1);
  if (!begun || judge.ownClient || !error.test(evidence.all('told').at(-1)?.error ?? '')) return false;
  return evidence.toldAt - begun.t >= limitMs(settingsAt(scenario, begun.first).producer);
}

function waitedOutDeadline(evidence: Evidence): boolean {
  return failedAfter(
    evidence,
    /^(TimeoutException|_MSG_TIMED_OUT|_TIMED_OUT)$/,
    (producer) => deadlineMs(evidence.view.scenario.client, producer) - CLOCK_SLACK_MS,
  );
}

/** The coordinator aborts such a transaction and raises the epoch, so that its producer is refused like a zombie. */
function outlastedTransaction(evidence: Evidence): boolean {
  const isTransaction = evidence.all('unit-begun').at(-1)?.transactional;
  if (!isTransaction || evidence.failedRequests.some(wasHitOnTheWay)) return false;
  return failedAfter(
    evidence,
    /FENCED|PRODUCER_?EPOCH|TXN_?STATE/i,
    (producer) => producer['transaction.timeout.ms'],
  );
}

function endedByLateCommit(evidence: Evidence): boolean {
  const isDelayedCommit = ({ sent, faults }: Trace): boolean =>
    sent.api === 'end-txn' && faults.some(({ kind }) => kind === 'delay-request');
  return evidence.warned('transaction-torn') && evidence.view.requests.traces.some(isDelayedCommit);
}

/** In the classic transaction protocol, nothing tells the broker that it belongs to the transaction before. */
function wasWrittenAfterAbort(evidence: Evidence): boolean {
  const { requests, timeline } = evidence.view;
  const aborts = evidence.all('request').filter(({ commit }) => commit === false);
  return evidence.records.filter(isCopy).some((record) => {
    const { sent, forwarded } = requests.writerOf(record)?.trace ?? {};
    return aborts.some((abort) => timeline.precedes(sent, abort) && timeline.precedes(abort, forwarded));
  });
}

/** Every cause that is no defect of a client. Of those that explain an anomaly, the first that shows is its cause. */
export const CAUSES = {
  forgotten: {
    explains: ['log.lost'],
    shows: (evidence) => evidence.all('told').at(-1)?.outcome === 'forgotten',
  },
  'never-arrived': {
    explains: ['log.lost'],
    shows: ({ attempts }) => !attempts.some(({ trace }) => trace.forwarded),
  },
  failover: {
    explains: ['log.lost'],
    shows: (evidence) => evidence.attempts.some((attempt) => evidence.fatalCrash(attempt)),
  },
  'refused-unheard': {
    explains: ['log.lost'],
    shows: (evidence) => evidence.attempts.some((attempt) => evidence.wasRefusedUnheard(attempt)),
  },
  'unclean-election': {
    explains: ['log.lost', ...NEVER_HANDLED],
    shows: (evidence, anomaly) => uncleanElectionBehind(evidence, anomaly) !== undefined,
  },
  'successor-repeats': { explains: ['log.duplicated'], shows: ({ repeat }) => repeat === 'crash' },
  zombie: { explains: ['log.duplicated'], shows: ({ repeat }) => repeat === 'zombie' },
  'resend-after-error': {
    explains: ['log.duplicated', 'output.duplicated'],
    shows: (evidence, anomaly) =>
      anomaly === 'log.duplicated'
        ? evidence.repeat === 'resend' || evidence.repeat === 'restart'
        : givingUpDuringWrite(evidence) !== undefined,
  },
  'client-retry': { explains: ['log.duplicated'], shows: ({ attempts }) => attempts.length > 1 },
  overtaken: { explains: ['log.reordered'], shows: () => true },
  'late-commit': { explains: ['log.writtenDespiteError', 'log.failed'], shows: endedByLateCommit },
  'late-write': { explains: ['log.writtenDespiteError'], shows: wasWrittenAfterAbort },
  'outcome-unknown': { explains: ['log.writtenDespiteError'], shows: () => true },
  'transaction-timed-out': { explains: ['log.failed'], shows: outlastedTransaction },
  'too-few-brokers': { explains: ['log.failed'], shows: lackedBrokers },
  'commit-failed': {
    explains: ['log.failed'],
    shows: ({ failedRequests }) => failedRequests.some(({ sent }) => sent.commit),
  },
  refused: { explains: ['log.failed'], shows: ({ failedRequests }) => failedRequests.some(wasRefused) },
  'deadline-passed': { explains: ['log.failed'], shows: waitedOutDeadline },
  'retries-ran-out': { explains: ['log.failed'], shows: metSetback },
  'abort-chosen': { explains: ['log.aborted'], shows: () => true },
  ...CONSUMER_CAUSES,
} satisfies Record<string, CauseRule>;
