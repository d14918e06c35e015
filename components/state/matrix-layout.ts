import { z } from 'zod';
import { undoably } from '@/components/ui/undo';
import { writeScenario } from '@/lib/core/scenario/write';
import { COLUMNS, type Column, DEFAULT_COLUMNS } from '@/lib/features/matrix/columns';
import { MOST_ROWS, presetRow, ROW_PRESETS, type Row } from '@/lib/features/matrix/rows';
import type { Translator } from '@/lib/i18n';
import { storedScenario } from './scenarios';
import { createStored, stored } from './storage';

/** Which configurations and faults the matrix has. */
interface Layout {
  rows: Row[];
  columns: Column[];
}

const schema = z.object({
  rows: z
    .array(
      z.object({
        preset: z.enum(ROW_PRESETS).optional(),
        standsFor: z.string().optional(),
        scenario: storedScenario,
      }),
    )
    .min(1)
    .max(MOST_ROWS),
  columns: z.array(z.enum(COLUMNS)).min(1),
});

export const useLayout = createStored<Layout>(stored('session', 'acklab.what-if', schema), {
  rows: ROW_PRESETS.map(presetRow),
  columns: DEFAULT_COLUMNS,
});

export const editLayout = useLayout.setState;

/** The same for a change that throws rows away, which can be undone. */
export function replaceRows(describe: (t: Translator) => string, rows: Row[]): void {
  undoably(useLayout, describe, () => editLayout({ rows }));
}

/** Puts these rows in place of the presets. The user's own rows stay, as far as there is room. */
export function joinLayout({ rows, columns }: Layout): void {
  const isAdded = (row: Row): boolean =>
    rows.some(({ scenario }) => writeScenario(scenario) === writeScenario(row.scenario));
  const own = useLayout.getState().rows.filter((row) => !row.preset && !isAdded(row));
  const joined = [...rows, ...own].slice(0, MOST_ROWS);
  undoably(
    useLayout,
    (t) => t('whatIf.rows.joined'),
    () => editLayout({ rows: joined, columns }),
  );
}
