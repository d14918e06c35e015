import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario } from '@/lib/core/scenario/types';
import type { RunView } from './run-view';

/** A judged run, with the events from which a cause is read. */
export interface JudgedRun {
  result: RunResult;
  view: RunView;
}

/**
 * All that the search and the matrix know of the world. It rejects if there is no verdict, or once `signal` aborts.
 * Each `order` is another way for a simulated network to go; a real one goes its own way each time.
 */
export type Runner = (scenario: Scenario, signal: AbortSignal, order?: number) => Promise<JudgedRun>;

export function allFired({ result }: JudgedRun): boolean {
  return result.faults.every(({ fired }) => fired > 0);
}
