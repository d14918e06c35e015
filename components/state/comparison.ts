import * as z from 'zod';
import { offerUndo } from '@/components/ui/undo';
import { CLIENT_IDS } from '@/lib/core/clients/types';
import { faultSchema, newFault } from '@/lib/core/faults/schema';
import { onClient } from '@/lib/core/scenario/client-rules';
import { overlay } from '@/lib/core/scenario/overlay';
import { PRESET_NAMES } from '@/lib/core/scenario/presets';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import { QUESTIONS, type Question } from '@/lib/features/compare/questions';
import type { Translator } from '@/lib/i18n';
import { isJudged } from './run';
import { finishUnseen, resetRun } from './runs';
import { PAGE_SCENARIO, storedScenario, withPreset } from './scenarios';
import { createStored, stored } from './storage';

export const COLUMNS = { min: 2, max: 4 };

/** One fault plan for several set-ups, which have none of their own. */
export interface LineUp {
  faults: Fault[];
  columns: Scenario[];
}

export interface Comparison extends LineUp {
  question: Question;
  /** The other question's, as it was left. */
  aside?: LineUp;
}

const lineUpSchema = z.object({
  faults: z.array(faultSchema),
  columns: z.array(storedScenario).min(COLUMNS.min).max(COLUMNS.max),
});

const schema = lineUpSchema.extend({
  question: z.enum(QUESTIONS).default('guarantees'),
  aside: lineUpSchema.optional(),
});

const base: Scenario = { ...PAGE_SCENARIO, application: { ...PAGE_SCENARIO.application, intervalMs: 200 } };

const FOUR_GUARANTEES: LineUp = {
  faults: [
    newFault('lose-request', { message: 3, times: 1 }),
    newFault('lose-ack', { message: 6, times: 1 }),
  ],
  columns: PRESET_NAMES.map((preset) => withPreset(base, preset)),
};

/** Two lost acks in a row use up the one retry, and the clients go on differently. */
export const THREE_CLIENTS: LineUp = {
  faults: [newFault('lose-ack', { message: 3, times: 2 })],
  columns: CLIENT_IDS.map((client) =>
    onClient(overlay(withPreset(base, 'idempotent'), { producer: { retries: 1 } }), client),
  ),
};

/** The consumer finds a backlog, so that one poll returns several transfers, and the modes differ. */
const FOUR_COMMITS: LineUp = {
  faults: [
    newFault('crash-consumer', { message: 4, times: 1 }),
    newFault('remove-consumer', { message: 8, times: 1 }),
  ],
  columns: (['before', 'after', 'auto', 'transaction'] as const).map((commit) =>
    overlay(withPreset(base, 'idempotent'), {
      application: { intervalMs: 0 },
      consumer: { commit, output: commit === 'transaction', start: 'after-producer', bookingMs: 300 },
    }),
  ),
};

export const FIRST_LINE_UPS: Record<Question, LineUp> = { guarantees: FOUR_GUARANTEES, commit: FOUR_COMMITS };

export const useComparison = createStored<Comparison>(stored('session', 'acklab.compare', schema), {
  question: 'guarantees',
  ...FOUR_GUARANTEES,
});

/** Of the question that is asked now. */
export function slotOf(column: number): string {
  const { question } = useComparison.getState();
  return question === 'guarantees' ? `compare-${column}` : `compare-${question}-${column}`;
}

/** Each question keeps its set-ups, plan and runs. */
export function ask(question: Question): void {
  const { question: asked, aside = FIRST_LINE_UPS[question], faults, columns } = useComparison.getState();
  if (question !== asked) useComparison.setState({ question, ...aside, aside: { faults, columns } });
}

/** The results go too: they would stand under settings that did not give them. */
export function editComparison(changes: Partial<LineUp>): void {
  useComparison.setState(changes);
  for (let column = 0; column < COLUMNS.max; column++) resetRun(slotOf(column));
}

/** The same for a change that throws something away, which can be undone, results and all. */
export function editUndoably(describe: (t: Translator) => string, changes: Partial<LineUp>): void {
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
