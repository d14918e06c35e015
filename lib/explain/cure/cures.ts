import type { Symptom } from '@/lib/core/clients/types';
import { hitsConsumer } from '@/lib/core/faults/obstacles';
import { changedLines, type Overlay, overlay } from '@/lib/core/scenario/overlay';
import { PRESETS } from '@/lib/core/scenario/presets';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Anomaly } from '@/lib/core/view/anomalies';
import { type KafkaCause, kafkaCauseOf } from '@/lib/explain/diagnosis/diagnose';
import type { Messages } from '@/lib/i18n';
import {
  AGAINST_SKIPPING,
  enoughTime,
  fromEarliest,
  mayCommitAsZombie,
  mayHandOver,
  oneWorker,
} from './consumer-precautions';
import {
  AGAINST_LOSS,
  CAREFUL_SENDING,
  enoughRetries,
  ifIdempotent,
  ifLost,
  onePartitionASend,
  type Precaution,
  reusesSequence,
  takesLoneWrites,
} from './precautions';
import type { Rerun } from './rerun';

/** Each has two texts: how it works, and what it leaves open. */
export type CureName = keyof Messages['cure']['cures'];

/** Why there is no cure. */
export type Excuse = keyof Messages['cure']['none'];

export interface CureRule {
  settings: Overlay;
  besides?: Precaution[];
  /** False where it would not hold in this run. */
  fits?(rerun: Rerun): boolean;
  /** The list that it clears, if that is not the one that was asked about. */
  clears?: Anomaly;
}

export interface Treatment {
  /** The first that fits and changes something is proposed. */
  cures: CureName[];
  /** It closes only some of the ways to this cause, so it is named after the cure, and never in its place. */
  narrows?: CureName;
  otherwise: Excuse;
}

const ACKS_ALL = { producer: { acks: 'all' } } as const;
const IDEMPOTENCE = { 'enable.idempotence': true, acks: 'all' } as const;
const TRANSACTIONS = { 'transactional.id': PRESETS.transactional['transactional.id'], acks: 'all' } as const;
const READ_COMMITTED = { 'isolation.level': 'read_committed' } as const;

/** Where sends fail or producers die, the application repeats them, and idempotence does not see that. */
function onlyClientRepeats(rerun: Rerun): boolean {
  const { evidence, isBank, application } = rerun;
  if (evidence.all('unit-begun').some(({ again }) => again)) return false;
  return !(isBank && rerun.anySendFailed) && (application.awaitEachSend || !rerun.meets('crash-producer'));
}

/** A send that gets stricter, or is awaited, meets the faults alone. */
const retriesIfSendsChange: Precaution = (rerun) =>
  (rerun.producer.acks !== 'all' || !rerun.application.awaitEachSend) && enoughRetries(rerun);

/** A client of the user's has shown only that it gave up after so many attempts. */
const moreRetries: Precaution = (rerun) =>
  rerun.isBank
    ? enoughRetries(rerun)
    : { producer: { retries: Math.max(rerun.retriesNeeded, rerun.evidence.attempts.length) } };

/** No number of retries covers the end of a transaction. */
function retriesHelp({ canOutlast, producer, faultsOnSends, evidence }: Rerun): boolean {
  const gaveUp = TREATMENTS[kafkaCauseOf(evidence, 'log.failed')].cures.includes('retries');
  const endIsHit = faultsOnSends.some((fault) => 'request' in fault && fault.request === 'end-txn');
  return gaveUp && canOutlast && producer.acks !== 0 && !endIsHit;
}

function tookLoneWrite(rerun: Rerun): boolean {
  return takesLoneWrites(rerun) && rerun.evidence.diedWithLoneLeader;
}

function mayBeReadAgain(rerun: Rerun): boolean {
  return rerun.meets('crash-leader') || rerun.faults.some(hitsConsumer);
}

export const CURES: Record<CureName, CureRule> = {
  awaitAck: { settings: ACKS_ALL, besides: AGAINST_LOSS, fits: ({ producer }) => producer.acks === 0 },
  acksAll: {
    settings: ACKS_ALL,
    besides: AGAINST_LOSS,
    fits: (rerun) => rerun.producer.acks !== 'all' && !tookLoneWrite(rerun),
  },
  minIsr: { settings: { topic: { 'min.insync.replicas': 2 } }, besides: AGAINST_LOSS, fits: tookLoneWrite },
  cleanElection: { settings: { topic: { 'unclean.leader.election.enable': false } }, besides: AGAINST_LOSS },
  outbox: { settings: { application: { source: 'outbox' } }, besides: AGAINST_LOSS },
  newProducer: {
    settings: { application: { onError: 'restart' } },
    besides: AGAINST_LOSS,
    fits: (rerun) =>
      rerun.anomaly === 'log.lost' &&
      reusesSequence(rerun) &&
      (rerun.application.awaitEachSend || rerun.producer['transactional.id'] !== null),
  },
  carefulSending: {
    settings: { application: {} },
    besides: [...CAREFUL_SENDING.map(ifIdempotent), ...AGAINST_LOSS.map(ifLost)],
    fits: (rerun) =>
      rerun.anomaly === 'log.lost' || (rerun.anomaly === 'log.duplicated' && onlyClientRepeats(rerun)),
  },
  idempotence: {
    settings: { producer: IDEMPOTENCE },
    besides: [retriesIfSendsChange, ...CAREFUL_SENDING],
    fits: (rerun) => !rerun.producer['enable.idempotence'] && onlyClientRepeats(rerun),
  },
  businessId: {
    settings: { consumer: { deduplicate: true } },
    fits: ({ anomaly }) => anomaly !== 'output.duplicated',
    clears: 'ledger.duplicated',
  },
  transaction: {
    settings: { producer: TRANSACTIONS },
    fits: ({ producer }) => producer['transactional.id'] === null,
  },
  fencing: {
    settings: { producer: TRANSACTIONS },
    besides: [enoughRetries, ...CAREFUL_SENDING],
    fits: ({ producer, scenario, faults }) =>
      producer['transactional.id'] === null &&
      scenario.changes.length === 0 &&
      faults.every(({ kind }) => kind === 'zombie-producer'),
  },
  retries: {
    settings: {},
    besides: [moreRetries, ...CAREFUL_SENDING.map(ifIdempotent), onePartitionASend],
    // A retry of what was stored is safe only with idempotence.
    fits: (rerun) =>
      retriesHelp(rerun) &&
      (rerun.anomaly === 'log.failed' ||
        (rerun.anomaly === 'log.writtenDespiteError' && rerun.producer['enable.idempotence'])),
  },
  safeRetries: {
    settings: { producer: { retries: PRESETS.idempotent.retries, ...IDEMPOTENCE } },
    besides: [moreRetries, ...CAREFUL_SENDING],
    fits: retriesHelp,
  },
  repeatTransaction: {
    settings: { application: { onError: 'restart' }, consumer: { deduplicate: true } },
    fits: ({ application, faultsOnSends: [only, another] }) =>
      application.onError === 'skip' && only?.times === 1 && !another,
  },
  keepOrder: {
    settings: { producer: IDEMPOTENCE },
    fits: (rerun) => !rerun.mustAvoid('idempotent-reorders'),
  },
  awaitEachSend: {
    settings: { application: { awaitEachSend: true } },
    // A delayed request arrives late however long the application waits.
    fits: (rerun) =>
      rerun.producer.acks !== 0 && (rerun.producer['enable.idempotence'] || !rerun.meets('delay-request')),
  },
  commitAfter: {
    settings: { consumer: { commit: 'after', deduplicate: true } },
    besides: AGAINST_SKIPPING,
  },
  commitWhenDone: {
    settings: { consumer: { commit: 'batch', deduplicate: true } },
    besides: AGAINST_SKIPPING,
  },
  deadLetter: { settings: { consumer: { onError: 'dead-letter' } }, besides: AGAINST_SKIPPING },
  earliest: { settings: { consumer: { 'auto.offset.reset': 'earliest' } }, besides: AGAINST_SKIPPING },
  moreTime: { settings: { consumer: {} }, besides: [enoughTime], fits: (rerun) => !mayHandOver(rerun) },
  moreTimeAndId: {
    settings: { consumer: { deduplicate: true } },
    besides: [enoughTime],
    fits: (rerun) => rerun.anomaly === 'ledger.duplicated' && enoughTime(rerun) !== false,
  },
  consumerTransaction: {
    settings: { consumer: { commit: 'transaction', ...READ_COMMITTED } },
    besides: [oneWorker, fromEarliest],
    fits: (rerun) => rerun.anomaly === 'output.duplicated' && !mayCommitAsZombie(rerun),
  },
  readCommitted: {
    settings: { consumer: READ_COMMITTED },
    besides: [
      (rerun) =>
        rerun.anomaly === 'output.duplicated' && mayBeReadAgain(rerun) && CURES.consumerTransaction.settings,
      (rerun) => rerun.anomaly === 'output.duplicated' && mayBeReadAgain(rerun) && oneWorker(rerun),
    ],
    // It hides what was aborted, and not what a failover took back.
    fits: (rerun) =>
      rerun.evidence.records.some(({ transaction }) => transaction?.state === 'aborted') &&
      !(rerun.anomaly === 'ledger.duplicated' && mayBeReadAgain(rerun)),
  },
};

const SENT_ANEW: Treatment = { cures: ['businessId'], otherwise: 'resend' };
const LOST_BY_CLIENT: Treatment = {
  cures: ['newProducer', 'carefulSending', 'retries'],
  otherwise: 'clientDefect',
};
const DOUBLED_BY_CLIENT: Treatment = {
  cures: ['idempotence', 'carefulSending', 'businessId'],
  otherwise: 'clientDefect',
};
const READ_AGAIN: Treatment = { cures: ['businessId', 'consumerTransaction'], otherwise: 'unknown' };
const OVERTAKEN: Treatment = { cures: ['keepOrder', 'awaitEachSend'], otherwise: 'unknown' };

/** From cause to cures. A client's defect goes by its symptom, so that it has the same cures in every client. */
export const TREATMENTS: Record<KafkaCause | Symptom, Treatment> = {
  forgotten: { cures: ['outbox'], otherwise: 'unknown' },
  'never-arrived': { cures: ['awaitAck'], otherwise: 'unknown' },
  'refused-unheard': { cures: ['awaitAck'], otherwise: 'unknown' },
  failover: { cures: ['acksAll', 'minIsr'], otherwise: 'unknown' },
  'unclean-election': { cures: ['cleanElection'], otherwise: 'unknown' },
  'successor-repeats': { ...SENT_ANEW, narrows: 'transaction' },
  zombie: { ...SENT_ANEW, cures: ['fencing', 'businessId'] },
  'resend-after-error': SENT_ANEW,
  'client-retry': { ...SENT_ANEW, cures: ['idempotence', 'businessId'] },
  overtaken: OVERTAKEN,
  'late-commit': { cures: [], otherwise: 'lateCommit' },
  'late-write': { cures: ['retries'], otherwise: 'lateCommit' },
  'outcome-unknown': { cures: ['retries', 'safeRetries'], otherwise: 'unknown' },
  'transaction-timed-out': { cures: [], otherwise: 'transactionTimeout' },
  'too-few-brokers': { cures: ['retries'], otherwise: 'unavailable' },
  'commit-failed': { cures: ['repeatTransaction'], otherwise: 'commitUnknown' },
  refused: { cures: [], otherwise: 'lasting' },
  'deadline-passed': { cures: ['retries'], otherwise: 'unknown' },
  'retries-ran-out': { cures: ['retries'], otherwise: 'unknown' },
  'abort-chosen': { cures: [], otherwise: 'intended' },
  skipped: { cures: ['commitAfter'], otherwise: 'unknown' },
  'commit-ahead': { cures: ['commitWhenDone'], otherwise: 'unknown' },
  'offset-store': { cures: ['commitAfter'], otherwise: 'unknown' },
  'attempts-ran-out': { cures: ['deadLetter'], otherwise: 'unknown' },
  'started-at-latest': { cures: ['earliest'], otherwise: 'unknown' },
  'dead-letter': { cures: [], otherwise: 'setAside' },
  'read-again': READ_AGAIN,
  'slow-handler': { ...READ_AGAIN, cures: ['moreTime', ...READ_AGAIN.cures] },
  'consumer-stuck': { ...READ_AGAIN, cures: ['moreTime', 'moreTimeAndId'] },
  'frozen-member': READ_AGAIN,
  'offset-moved-back': READ_AGAIN,
  'commit-refused': READ_AGAIN,
  rebalance: READ_AGAIN,
  'read-uncommitted': { cures: ['readCommitted', 'businessId'], otherwise: 'unknown' },
  unexplained: { cures: ['awaitAck'], otherwise: 'unknown' },
  'sequence-reused': LOST_BY_CLIENT,
  'aborted-sequence-reused': LOST_BY_CLIENT,
  'message-never-sent': LOST_BY_CLIENT,
  'wrong-broker': { cures: [], otherwise: 'clientDefect' },
  'sequence-changed': DOUBLED_BY_CLIENT,
  'repartitioned-retry': DOUBLED_BY_CLIENT,
  'idempotent-reorders': OVERTAKEN,
  'one-in-flight-reorders': OVERTAKEN,
  'sends-swapped': OVERTAKEN,
  'commit-not-retried': { cures: [], otherwise: 'commitUnknown' },
  'aborted-record-delivered': { cures: [], otherwise: 'clientDefect' },
  'zombie-not-fenced': { cures: ['businessId'], otherwise: 'clientDefect' },
  'epoch-changed': { cures: ['businessId'], otherwise: 'clientDefect' },
  'close-skips-records': { cures: ['commitAfter'], otherwise: 'clientDefect' },
  'resend-deduplicated': { cures: [], otherwise: 'clientDefect' },
};

/** All that helps against a cause, the best first. */
export function curesOf(cause: KafkaCause): CureName[] {
  const { cures, narrows } = TREATMENTS[cause];
  return narrows ? [...cures, narrows] : cures;
}

/** For settings that have not been run: the cause's first cure that they do not have already. */
export function cureToTry(cause: KafkaCause, scenario: Scenario): CureName {
  const cures = curesOf(cause);
  const lacked = cures.find(
    (cure) => changedLines(scenario, overlay(scenario, CURES[cure].settings)).length > 0,
  );
  return lacked ?? (cures[0] as CureName);
}
