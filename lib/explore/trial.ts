import type { RunResult } from '@/lib/judge/types';
import type { Scenario } from '@/lib/scenario/types';
import type { RunView } from '@/lib/view/run-view';

/** A judged run, with the events from which a cause is read. */
export interface Trial {
  result: RunResult;
  view: RunView;
}

/** All that the search and the matrix know of the world. It rejects if there is no verdict, or once `signal` aborts. */
export type RunTrial = (scenario: Scenario, signal: AbortSignal) => Promise<Trial>;

export function allFired({ result }: Trial): boolean {
  return result.faults.every(({ fired }) => fired > 0);
}
