import { settingsAt } from '@/lib/core/scenario/changes';
import type { ConsumerSettings, ProducerSettings } from '@/lib/core/scenario/types';
import { type Anomaly, listOn } from '@/lib/core/view/anomalies';
import { isCopy } from '@/lib/core/view/logs';
import type { Trace } from '@/lib/core/view/requests';
import type { RunView } from '@/lib/core/view/run-view';
import { defectBehind } from '@/lib/explain/diagnosis/diagnose';
import { uncleanElections } from '@/lib/explain/diagnosis/elections';
import { Evidence } from '@/lib/explain/diagnosis/evidence';
import { range } from '@/lib/range';

/** It reads settings and events, and no cause: else it could not catch a wrong diagnosis. */
interface KafkaPromise {
  covers(evidence: Evidence): boolean;
  isKept(evidence: Evidence): boolean;
  /** What a defect of the client must have caused, to excuse a breach. */
  harm: Anomaly;
}

function isOn({ view, message }: Evidence, ...anomalies: Anomaly[]): boolean {
  return anomalies.some((anomaly) => listOn(view.verdict(), anomaly)?.includes(message));
}

function producerOf(evidence: Evidence): ProducerSettings {
  const [begun] = evidence.all('unit-begun');
  return settingsAt(evidence.view.scenario, begun?.first ?? evidence.message).producer;
}

function wasElectedCleanly({ view }: Evidence): boolean {
  return uncleanElections(view).length === 0;
}

function isDurable(evidence: Evidence): boolean {
  const { topic } = evidence.view.scenario;
  const inSync = Math.min(topic['replication.factor'], topic['min.insync.replicas']);
  return producerOf(evidence).acks === 'all' && inSync >= 2 && wasElectedCleanly(evidence);
}

function isIdempotent(evidence: Evidence): boolean {
  return producerOf(evidence)['enable.idempotence'] && wasElectedCleanly(evidence);
}

/** The classic transaction protocol cannot tell a request that comes late from one of the next transaction. */
function mayBeTorn({ view: { scenario, requests, timeline } }: Evidence): boolean {
  const isClassic = scenario.client !== 'java' || scenario.network.transactionProtocol === 1;
  const ends = requests.traces.flatMap(({ sent }) => (sent.api === 'end-txn' ? sent : []));
  const isLate = ({ sent, forwarded, faults }: Trace): boolean =>
    forwarded !== undefined &&
    faults.some(({ kind }) => kind === 'delay-request') &&
    ends.some((end) => timeline.precedes(sent, end) && timeline.precedes(end, forwarded));
  return isClassic && requests.traces.some(isLate);
}

function consumerIs({ view }: Evidence, wanted: Partial<ConsumerSettings>): boolean {
  const { consumer } = view.scenario;
  return Object.entries(wanted).every(([key, value]) => consumer?.[key as keyof ConsumerSettings] === value);
}

function isOwedToConsumer(evidence: Evidence): boolean {
  return (
    consumerIs(evidence, { 'auto.offset.reset': 'earliest' }) &&
    !consumerIs(evidence, { onError: 'skip' }) &&
    evidence.records.some(isCopy) &&
    wasElectedCleanly(evidence)
  );
}

export const PROMISES = {
  'no loss with acks=all and two in sync': {
    harm: 'log.lost',
    covers: (evidence) => isDurable(evidence) && evidence.all('told').at(-1)?.outcome === 'success',
    isKept: (evidence) => !isOn(evidence, 'log.lost'),
  },
  'no duplicate from an idempotent retry': {
    harm: 'log.duplicated',
    covers: isIdempotent,
    isKept: (evidence) => evidence.records.filter(isCopy).length <= evidence.all('unit-begun').length,
  },
  'no reordering by an idempotent retry': {
    harm: 'log.reordered',
    covers: (evidence) =>
      isIdempotent(evidence) &&
      evidence.view.timeline.surroundings('producer-started').length === 1 &&
      evidence.all('unit-begun').length === 1 &&
      evidence.all('told').at(-1)?.outcome === 'success',
    isKept: (evidence) => !isOn(evidence, 'log.reordered'),
  },
  'a transaction is whole': {
    harm: 'log.lost',
    covers: (evidence) =>
      producerOf(evidence)['transactional.id'] !== null &&
      wasElectedCleanly(evidence) &&
      !mayBeTorn(evidence),
    isKept: ({ view, message }) => !view.judge.torn.missing.includes(message),
  },
  'read_committed gets nothing that was aborted': {
    harm: 'ledger.phantom',
    covers: (evidence) =>
      consumerIs(evidence, { 'isolation.level': 'read_committed' }) && wasElectedCleanly(evidence),
    isKept: (evidence) => !isOn(evidence, 'ledger.phantom', 'output.phantom'),
  },
  'a commit after the booking skips nothing': {
    harm: 'ledger.lost',
    covers: (evidence) =>
      isOwedToConsumer(evidence) &&
      (consumerIs(evidence, { commit: 'batch' }) ||
        consumerIs(evidence, { commit: 'transaction' }) ||
        consumerIs(evidence, { commit: 'after', workers: 1 })),
    isKept: (evidence) => !isOn(evidence, 'ledger.lost', 'output.lost'),
  },
  'a ledger that deduplicates books once': {
    harm: 'ledger.duplicated',
    covers: (evidence) => consumerIs(evidence, { deduplicate: true }),
    isKept: (evidence) => !isOn(evidence, 'ledger.duplicated'),
  },
  'a consumer’s transaction writes each record once': {
    harm: 'output.duplicated',
    covers: (evidence) =>
      consumerIs(evidence, { commit: 'transaction', 'isolation.level': 'read_committed' }) &&
      wasElectedCleanly(evidence),
    isKept: ({ view, message, records }) =>
      view.logs.recordsOf('output', message).filter(isCopy).length <= records.filter(isCopy).length,
  },
} satisfies Record<string, KafkaPromise>;

export type PromiseName = keyof typeof PROMISES;

export interface Promised {
  promise: PromiseName;
  message: number;
  outcome: 'kept' | 'broken by a defect' | 'broken';
}

function outcomeOf({ isKept, harm }: KafkaPromise, evidence: Evidence): Promised['outcome'] {
  if (isKept(evidence)) return 'kept';
  return defectBehind(evidence, harm) ? 'broken by a defect' : 'broken';
}

/** Each promise that this run's settings make, for each message. */
export function promisedIn(view: RunView): Promised[] {
  const rules = Object.entries(PROMISES) as [PromiseName, KafkaPromise][];
  return range(1, view.scenario.application.messages).flatMap((message) => {
    const evidence = new Evidence(view, message);
    return rules.flatMap(([promise, rule]) =>
      rule.covers(evidence) ? { promise, message, outcome: outcomeOf(rule, evidence) } : [],
    );
  });
}
