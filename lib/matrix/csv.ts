import type { Translator } from '@/lib/i18n';
import type { Verdict } from '@/lib/judge/types';
import { csvText } from '@/lib/keep/csv';
import { VERDICT_LISTS, type VerdictPart } from '@/lib/scenario/types';
import type { Cell } from './matrix';
import { settingLines } from './rows';
import { type Grid, rowName } from './wording';

const LISTS = Object.entries(VERDICT_LISTS).flatMap(([part, lists]) =>
  lists.map((list) => [part as VerdictPart, list] as const),
);

const HEAD = ['version', 'configuration', 'settings', 'fault', 'outcome', 'cause'];

function outcomeAndCause(cell: Cell | undefined): [string, string] {
  if (cell?.state === 'not-applicable') return [cell.state, cell.why];
  if (cell?.state !== 'judged') return [cell?.state === 'not-judged' ? cell.state : 'not-run', ''];
  const { outcome } = cell;
  return outcome.kind === 'broken' ? [outcome.weakness.list, outcome.weakness.cause] : [outcome.kind, ''];
}

function counts(verdict: Verdict | undefined): (number | undefined)[] {
  return LISTS.map(([part, list]) => (verdict?.[part] as Record<string, number[]> | null)?.[list]?.length);
}

/** One line a cell. Only the configuration's name is in the page's language; the rest are codes. */
export function matrixCsv(t: Translator, { rows, columns, cellAt }: Grid): string {
  const lines = rows.flatMap((row) =>
    columns.map((column) => {
      const cell = cellAt(row, column);
      const result = cell?.state === 'judged' ? cell.trial.result : undefined;
      const about = [1, rowName(t, row), settingLines(row.scenario).join(' '), column];
      const { cluster, client } = result?.environment ?? {};
      return [...about, ...outcomeAndCause(cell), ...counts(result?.verdict), cluster, client];
    }),
  );
  return csvText([[...HEAD, ...LISTS.map((list) => list.join('.')), 'cluster', 'client'], ...lines]);
}
