import { LISTED, listOn } from '@/lib/core/view/anomalies';
import { csvText } from '@/lib/features/keep/csv';
import type { Translator } from '@/lib/i18n';
import type { Cell } from './matrix';
import { settingLines } from './rows';
import { type Grid, rowName } from './wording';

const HEAD = ['version', 'configuration', 'settings', 'fault', 'outcome', 'cause'];

function outcomeAndCause(cell: Cell | undefined): [string, string] {
  if (cell?.state === 'not-applicable') return [cell.state, cell.why];
  if (cell?.state !== 'judged') return [cell?.state === 'not-judged' ? cell.state : 'not-run', ''];
  const { outcome } = cell;
  return outcome.kind === 'broken' ? [outcome.finding.list, outcome.finding.cause] : [outcome.kind, ''];
}

/** One line a cell. Only the configuration's name is in the page's language; the rest are codes. */
export function matrixCsv(t: Translator, { rows, columns, cellAt }: Grid): string {
  const lines = rows.flatMap((row) =>
    columns.map((column) => {
      const cell = cellAt(row, column);
      const result = cell?.state === 'judged' ? cell.judged.result : undefined;
      const about = [1, rowName(t, row), settingLines(row.scenario).join(' '), column];
      const { cluster, client, clock } = result?.environment ?? {};
      const counts = LISTED.map((anomaly) => result && listOn(result.verdict, anomaly)?.length);
      return [...about, ...outcomeAndCause(cell), ...counts, cluster, client, clock];
    }),
  );
  return csvText([[...HEAD, ...LISTED, 'cluster', 'client', 'clock'], ...lines]);
}
