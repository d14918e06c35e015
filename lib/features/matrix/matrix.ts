import pLimit from 'p-limit';
import { isChildClient } from '@/lib/core/clients/types';
import type { Scenario } from '@/lib/core/scenario/types';
import { allFired, type JudgedRun, type Runner } from '@/lib/core/view/judged-run';
import {
  childRunsAtOnce,
  type Ground,
  groundFor,
  type Untried,
  whyUntried,
} from '@/lib/features/explore/faults';
import { withBearablePauses } from '@/lib/features/explore/probe';
import { type CellOutcome, outcomeOf } from './outcome';
import { isRefused } from './rows';

export type Cell =
  /** `place` is its place in the server's queue. */
  | { state: 'waiting'; place?: number }
  | { state: 'running' }
  | { state: 'judged'; judged: JudgedRun; outcome: CellOutcome }
  /** A fault that did not fire says nothing, so this is never "safe". */
  | { state: 'not-applicable'; why: Untried | 'not-fired' | 'refused' }
  | { state: 'not-judged'; message: string }
  | { state: 'cancelled' };

export interface MatrixOptions {
  run: Runner;
  cluster: Ground;
  signal: AbortSignal;
  onCell?(scenario: Scenario, cell: Cell): void;
}

/** On the embedded cluster a usual matrix is asked for all at once. */
const CELLS_AT_ONCE = { embedded: 64, local: 4, external: 4 };

async function runCell(scenario: Scenario, { run, cluster, signal, onCell }: MatrixOptions): Promise<Cell> {
  if (signal.aborted) return { state: 'cancelled' };
  onCell?.(scenario, { state: 'running' });
  try {
    const judged = await run(withBearablePauses(scenario, groundFor(cluster, scenario.client).clock), signal);
    if (!allFired(judged)) return { state: 'not-applicable', why: 'not-fired' };
    return { state: 'judged', judged, outcome: outcomeOf(judged) };
  } catch (error) {
    return signal.aborted
      ? { state: 'cancelled' }
      : { state: 'not-judged', message: (error as Error).message };
  }
}

/** Runs one cell for each scenario, and gives them in the same order. */
export function runCells(scenarios: Scenario[], options: MatrixOptions): Promise<Cell[]> {
  const { onCell } = options;
  const inProcess = pLimit(CELLS_AT_ONCE[options.cluster.kind]);
  const inChildren = pLimit(childRunsAtOnce(scenarios.filter(({ client }) => isChildClient(client))));
  return Promise.all(
    scenarios.map(async (scenario) => {
      const cluster = groundFor(options.cluster, scenario.client);
      const limit = isChildClient(scenario.client) ? inChildren : inProcess;
      const why = isRefused(scenario)
        ? 'refused'
        : scenario.faults.map((fault) => whyUntried(fault, scenario, cluster)).find(Boolean);
      const cell: Cell = why ? { state: 'not-applicable', why } : await limit(runCell, scenario, options);
      onCell?.(scenario, cell);
      return cell;
    }),
  );
}
