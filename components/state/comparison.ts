import { z } from 'zod';
import { offerUndo } from '@/components/ui/undo';
import { CLIENT_IDS } from '@/lib/core/clients/types';
import { faultSchema, newFault } from '@/lib/core/faults/schema';
import { onClient } from '@/lib/core/scenario/client-rules';
import { overlay } from '@/lib/core/scenario/overlay';
import { PRESET_NAMES } from '@/lib/core/scenario/presets';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import type { Translator } from '@/lib/i18n';
import { isJudged } from './run';
import { finishUnseen, resetRun } from './runs';
import { PAGE_SCENARIO, storedScenario, withPreset } from './scenarios';
import { createStored, stored } from './storage';

export const COLUMNS = { min: 2, max: 4 };

/** One fault plan for several set-ups, which have none of their own. */
export interface Comparison {
  faults: Fault[];
  columns: Scenario[];
}

const schema = z.object({
  faults: z.array(faultSchema),
  columns: z.array(storedScenario).min(COLUMNS.min).max(COLUMNS.max),
});

const base: Scenario = { ...PAGE_SCENARIO, application: { ...PAGE_SCENARIO.application, intervalMs: 200 } };

export const FOUR_GUARANTEES: Comparison = {
  faults: [
    newFault('lose-request', { message: 3, times: 1 }),
    newFault('lose-ack', { message: 6, times: 1 }),
  ],
  columns: PRESET_NAMES.map((preset) => withPreset(base, preset)),
};

/** Two lost acks in a row use up the one retry, and the clients go on differently. */
export const THREE_CLIENTS: Comparison = {
  faults: [newFault('lose-ack', { message: 3, times: 2 })],
  columns: CLIENT_IDS.map((client) =>
    onClient(overlay(withPreset(base, 'idempotent'), { producer: { retries: 1 } }), client),
  ),
};

export const useComparison = createStored(stored('session', 'acklab.compare', schema), FOUR_GUARANTEES);

export function slotOf(column: number): string {
  return `compare-${column}`;
}

/** The results go too: they would stand under settings that did not give them. */
export function editComparison(changes: Partial<Comparison>): void {
  useComparison.setState(changes);
  for (let column = 0; column < COLUMNS.max; column++) resetRun(slotOf(column));
}

/** The same for a change that throws something away, which can be undone, results and all. */
export function editUndoably(describe: (t: Translator) => string, changes: Partial<Comparison>): void {
  const before = useComparison.getState();
  const runs = before.columns.map((_, column) => finishUnseen(slotOf(column)));
  editComparison(changes);
  const undo = async (): Promise<void> => {
    editComparison({});
    useComparison.setState(before, true);
    for (const [column, run] of (await Promise.all(runs)).entries())
      if (isJudged(run) && useComparison.getState() === before) resetRun(slotOf(column), run);
  };
  offerUndo(describe, undo, useComparison);
}
