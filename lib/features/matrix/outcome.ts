import { hitsConsumer } from '@/lib/core/faults/obstacles';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { type DiagnosedFinding, unnoticedFindings } from '@/lib/explain/diagnosis/diagnose';
import { findingsOf } from '@/lib/explain/diagnosis/findings';

/** What it took to come through. */
export type Effort =
  | 'ignored'
  | 'deduplicated'
  | 'aborted'
  | 'repeated'
  | 'resent'
  | 'waited'
  | 'retries'
  | 'one-replica'
  | 'rebalanced'
  | 'none';

export type CellOutcome =
  /** `bookedOnce`: the ledger recognised the copies, but they are in the output topic too. */
  | { kind: 'broken'; finding: DiagnosedFinding; bookedOnce: boolean }
  /** The sender got an error, and nothing was stored. */
  | { kind: 'refused' | 'failed'; count: number }
  /** Not booked, and kept in the dead-letter topic. */
  | { kind: 'deadLettered'; count: number }
  | { kind: 'intact'; effort: Effort; count: number };

function effortOf({ view }: JudgedRun): { effort: Effort; count: number } {
  const { events } = view.timeline;
  const { deduplicated, retries } = view.judge.counters();
  const abortedRecords = view.logs
    .inputRecords()
    .filter(({ message, transaction }) => message > 0 && transaction?.state === 'aborted');
  const repeats = events.flatMap((event) => (event.type === 'unit-begun' && event.again) || []);
  const shrunk = events.some((event) => event.type === 'broker' && event.state === 'stopped');
  const hitAt =
    view.timeline.firings.find(({ kind, commit }) => commit ?? hitsConsumer({ kind }))?.t ??
    Number.POSITIVE_INFINITY;
  const efforts: [Effort, number][] = [
    ['ignored', events.filter((event) => event.type === 'booked' && event.ignored).length],
    ['deduplicated', deduplicated],
    ['aborted', abortedRecords.length],
    ['repeated', Number(repeats.includes('crash') || repeats.includes('zombie'))],
    ['resent', repeats.length],
    ['waited', shrunk ? retries : 0],
    ['retries', retries],
    ['retries', events.filter(({ type }) => type === 'booking-failed').length],
    ['one-replica', Number(shrunk)],
    ['rebalanced', Number(events.some(({ type, t }) => type === 'member-assigned' && t > hitAt))],
  ];
  const [effort, count] = efforts.find(([, times]) => times > 0) ?? ['none', 0];
  return { effort, count };
}

/** A copy in the log that the ledger recognised, and that went nowhere else. */
function isAbsorbed({ anomaly, messages }: DiagnosedFinding, { view }: JudgedRun): boolean {
  const hasSpread = (message: number): boolean =>
    view.anomaliesOf(message).some((other) => other === 'ledger.duplicated' || other === 'output.duplicated');
  return anomaly === 'log.duplicated' && view.verdict().ledger !== null && !messages.some(hasSpread);
}

export function outcomeOf(judged: JudgedRun): CellOutcome {
  const finding = unnoticedFindings(judged.view).find((found) => !isAbsorbed(found, judged));
  if (finding) {
    const bookedOnce = finding.list === 'duplicated' && judged.view.verdict().ledger?.duplicated.length === 0;
    return { kind: 'broken', finding, bookedOnce };
  }
  const failure = findingsOf(judged.view).find(({ list }) => list === 'failed');
  if (failure)
    return { kind: failure.wording === 'refused' ? 'refused' : 'failed', count: failure.messages.length };
  const count = judged.view.verdict().ledger?.deadLettered.length ?? 0;
  if (count > 0) return { kind: 'deadLettered', count };
  return { kind: 'intact', ...effortOf(judged) };
}
