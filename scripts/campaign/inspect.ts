import { getOrAdd } from '@/lib/collections';
import type { DefectCode } from '@/lib/core/clients/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';
import type { RunView } from '@/lib/core/view/run-view';
import { cureFor } from '@/lib/explain/cure/cure';
import {
  type Cause,
  type Diagnosis,
  diagnose,
  isKafkaCause,
  type KafkaCause,
} from '@/lib/explain/diagnosis/diagnose';
import { messagesToTell, storyOf } from '@/lib/explain/story/story';
import { translatorFor } from '@/lib/i18n';
import { type Promised, promisedIn } from './promises';

/** What must not happen. Runs with the same `kind` are taken for one bug. */
export interface Breach {
  kind: string;
  messages: number[];
}

export interface Inspection {
  promised: Promised[];
  /** One for each message and list of the verdict. */
  causes: Cause[];
  defects: DefectCode[];
  breaches: Breach[];
}

const CRASHES: FaultKind[] = ['crash-producer'];

/** The faults of which one must have fired. `settings` is for what needs no fault, such as a start at `latest`. */
const BROUGHT_ON_BY: Record<Exclude<KafkaCause, 'unexplained'>, FaultKind[] | 'any fault' | 'settings'> = {
  forgotten: CRASHES,
  'never-arrived': 'any fault',
  'refused-unheard': ['stop-followers', 'crash-leader'],
  // One partition's follower is another's leader.
  failover: ['crash-leader', 'stop-followers'],
  'unclean-election': ['crash-leader'],
  'successor-repeats': CRASHES,
  zombie: ['zombie-producer'],
  'resend-after-error': 'any fault',
  'client-retry': 'any fault',
  overtaken: 'any fault',
  'late-commit': ['delay-request'],
  'late-write': ['delay-request'],
  'outcome-unknown': 'any fault',
  'transaction-timed-out': 'settings',
  'too-few-brokers': ['crash-leader', 'stop-followers', 'stall-replication'],
  'commit-failed': 'any fault',
  refused: 'any fault',
  'deadline-passed': 'any fault',
  'retries-ran-out': 'any fault',
  'abort-chosen': ['abort-transaction'],
  'attempts-ran-out': ['fail-booking'],
  skipped: 'any fault',
  'commit-ahead': 'any fault',
  'offset-store': 'any fault',
  'started-at-latest': 'settings',
  'dead-letter': ['fail-booking'],
  'read-again': ['crash-consumer'],
  'consumer-stuck': 'settings',
  'slow-handler': 'any fault',
  'frozen-member': ['pause-consumer'],
  'offset-moved-back': 'any fault',
  'commit-refused': 'any fault',
  rebalance: 'any fault',
  // A transaction that times out is aborted without any fault.
  'read-uncommitted': 'settings',
};

/** With acks=0, a producer that a change of settings has replaced may still have writes on their way. */
function wasLeftBehind({ cause, evidence }: Diagnosis): boolean {
  const sent = evidence.attempts[0]?.trace.sent;
  const starts = evidence.view.timeline.surroundings('producer-started');
  const next = starts.find(({ producer }) => producer > Number(sent?.producer));
  return cause === 'overtaken' && sent?.acks === 0 && next?.reason === 'change';
}

function whyUnexplained(diagnosis: Diagnosis, fired: FaultKind[]): string | undefined {
  const { cause, defect } = diagnosis;
  if (defect || wasLeftBehind(diagnosis)) return undefined;
  if (cause === 'unexplained' || !isKafkaCause(cause)) return 'has no cause';
  const needed = BROUGHT_ON_BY[cause];
  if (needed === 'settings' || fired.some((kind) => needed === 'any fault' || needed.includes(kind)))
    return undefined;
  return `is put down to ${cause}, and no fault fired that brings that on`;
}

const t = translatorFor('en');

/** Holds a judged run to Kafka's promises. Only a named defect of its client excuses a broken one. */
export function inspect(view: RunView): Inspection {
  const diagnoses = view.affectedMessages().flatMap((message) => diagnose(view, message));
  const fired = view.timeline.firings.map(({ kind }) => kind);
  const promised = promisedIn(view);
  const breaches = new Map<string, number[]>();
  const note = (kind: string, ...messages: number[]): void =>
    void getOrAdd(breaches, kind, () => []).push(...messages);

  for (const diagnosis of diagnoses) {
    const why = whyUnexplained(diagnosis, fired);
    if (why) note(`${diagnosis.anomaly} ${why}`, diagnosis.evidence.message);
  }
  for (const { promise, message, outcome } of promised)
    if (outcome === 'broken') note(`broken: ${promise}`, message);
  for (const { code, messages } of view.warnings()) if (code === 'unexplained-retry') note(code, ...messages);
  // What a page would show of it must not throw.
  for (const message of messagesToTell(view, 2)) {
    storyOf(view, message, t);
    cureFor(view, message);
  }
  return {
    promised,
    causes: diagnoses.map(({ cause }) => cause),
    defects: [...new Set(diagnoses.flatMap(({ defect }) => defect?.code ?? []))],
    breaches: [...breaches].map(([kind, messages]) => ({ kind, messages })),
  };
}
