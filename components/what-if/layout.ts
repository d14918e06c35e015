import { z } from 'zod';
import { keptScenario } from '@/components/lab/draft';
import { recall, remember } from '@/components/shell/storage';
import { lazily, Store, useStore } from '@/components/shell/store';
import { COLUMNS, type Column, DEFAULT_COLUMNS } from '@/lib/matrix/columns';
import { MOST_ROWS, presetRow, ROW_PRESETS, type Row } from '@/lib/matrix/rows';

/** Which configurations and faults the matrix has. */
export interface Layout {
  rows: Row[];
  columns: Column[];
}

const KEY = 'acklab.what-if';
const keptSchema = z.object({
  rows: z
    .array(
      z.object({
        preset: z.enum(ROW_PRESETS).optional(),
        otherClient: z.boolean().optional(),
        scenario: keptScenario,
      }),
    )
    .min(1)
    .max(MOST_ROWS),
  columns: z.array(z.enum(COLUMNS)).min(1),
});

const layout = lazily(
  () =>
    new Store<Layout>(
      recall('session', KEY, keptSchema) ?? { rows: ROW_PRESETS.map(presetRow), columns: DEFAULT_COLUMNS },
    ),
);

export function useLayout(): Layout {
  return useStore(layout());
}

export function editLayout(changes: Partial<Layout>): void {
  layout().update(changes);
  remember('session', KEY, { version: 1, ...layout().get() });
}
