import * as z from 'zod';
import { undoably } from '@/components/ui/undo';
import { writeScenario } from '@/lib/core/scenario/write';
import { COLUMNS } from '@/lib/features/matrix/columns';
import { MOST_ROWS, ROW_PRESETS, type Row, SIDES, type Side } from '@/lib/features/matrix/rows';
import { firstLayoutOf, type Layout } from '@/lib/features/matrix/sides';
import type { Translator } from '@/lib/i18n';
import { storedScenario } from './scenarios';
import { createStored, stored } from './storage';

/** The matrix on the page. That of the other side waits in `other`, once it has been left. */
interface Layouts extends Layout {
  side: Side;
  other?: Layout;
}

const layout = z.object({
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

const schema = layout.extend({ side: z.enum(SIDES).default('producer'), other: layout.optional() });

export const useLayout = createStored<Layouts>(stored('session', 'acklab.what-if', schema), {
  side: 'producer',
  ...firstLayoutOf('producer'),
});

export function showSide(wanted: Side): void {
  const { side, rows, columns, other = firstLayoutOf(wanted) } = useLayout.getState();
  if (wanted !== side) useLayout.setState({ side: wanted, ...other, other: { rows, columns } });
}

export const editLayout = useLayout.setState;

/** The same for a change that throws rows away, which can be undone. */
export function replaceRows(describe: (t: Translator) => string, rows: Row[]): void {
  undoably(useLayout, describe, () => editLayout({ rows }));
}

/** Puts these rows in place of the presets. The user's own rows stay, as far as there is room. */
export function joinLayout({ rows, columns }: Layout, side: Side): void {
  showSide(side);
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
