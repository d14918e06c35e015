import { z } from 'zod';
import { COLUMNS, type Column, DEFAULT_COLUMNS } from '@/lib/features/matrix/columns';
import { MOST_ROWS, presetRow, ROW_PRESETS, type Row } from '@/lib/features/matrix/rows';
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
        otherClient: z.boolean().optional(),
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
