import type { OutcomeKind } from '@/components/ui/outcome';
import type { Cell } from '@/lib/features/matrix/matrix';
import type { CellOutcome } from '@/lib/features/matrix/outcome';
import type { Grid } from '@/lib/features/matrix/wording';

export function cellsOf({ rows, columns, cellAt }: Grid): (Cell | undefined)[] {
  return rows.flatMap((row) => columns.map((column) => cellAt(row, column)));
}

export function judgedCells(grid: Grid): Extract<Cell, { state: 'judged' }>[] {
  return cellsOf(grid).filter((cell) => cell?.state === 'judged');
}

export function outcomeKindOf(outcome: CellOutcome): OutcomeKind {
  if (outcome.kind === 'broken') return outcome.finding.list;
  if (outcome.kind === 'deadLettered') return outcome.kind;
  return outcome.kind === 'intact' ? 'stored' : 'failed';
}
