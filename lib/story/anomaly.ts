import type { ListOf, VerdictPart } from '@/lib/scenario/types';
import type { RunView } from '@/lib/view/run-view';

/** A list of the verdict, by its full name. */
export type Anomaly = { [Part in VerdictPart]: `${Part}.${ListOf<Part>}` }[VerdictPart];

/** Causes before their consequences, and harm that goes unnoticed before errors that the application sees. */
const BY_GRAVITY: Anomaly[] = [
  'log.lost',
  'log.duplicated',
  'ledger.phantom',
  'ledger.lost',
  'output.lost',
  'output.duplicated',
  'ledger.duplicated',
  'log.writtenDespiteError',
  'log.failed',
  'log.reordered',
  'log.aborted',
];

export function anomaliesOf(view: RunView, message: number): Anomaly[] {
  const lists = Object.entries(view.judge.listsOf(message));
  const names = lists.flatMap(([part, own]: [string, string[]]) => own.map((list) => `${part}.${list}`));
  return BY_GRAVITY.filter((anomaly) => names.includes(anomaly));
}
