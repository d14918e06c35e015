import type { JudgedRun } from '@/lib/core/view/judged-run';
import { findingsOf } from '@/lib/explain/diagnosis/findings';
import { type Clause, clauseOf } from '@/lib/explain/wording/sentence';
import type { Translator } from '@/lib/i18n';
import type { Column } from './columns';
import type { Cell } from './matrix';
import type { CellOutcome } from './outcome';
import type { Row } from './rows';

/** A matrix as far as it has been run. */
export interface Grid {
  rows: Row[];
  columns: Column[];
  cellAt(row: Row, column: Column): Cell | undefined;
}

export interface CellWords {
  word: string;
  /** The word with its number of messages, where it has one. */
  counted: string;
  note: string;
}

export function rowName(t: Translator, { preset, scenario }: Row): string {
  return preset ? t(`whatIf.row.${preset}`) : scenario.title || t('settings.custom');
}

export function columnName(t: Translator, column: Column): string {
  return `${t(`whatIf.column.${column}.name`)} ${t(`whatIf.column.${column}.when`)}`;
}

function outcomeWords(t: Translator, outcome: CellOutcome): CellWords {
  if (outcome.kind === 'intact') {
    const word = t('whatIf.word.intact');
    return { word, counted: word, note: t(`whatIf.effort.${outcome.effort}`, { count: outcome.count }) };
  }
  if (outcome.kind === 'deadLettered') {
    const counted = t('whatIf.deadLetters', { count: outcome.count });
    return { word: t('whatIf.word.deadLettered'), counted, note: t('cause.name.dead-letter') };
  }
  const broken = outcome.kind === 'broken';
  const name = broken ? outcome.finding.list : outcome.kind;
  const count = broken ? outcome.finding.messages.length : outcome.count;
  const word = t(`whatIf.word.${name}`);
  const cause = broken ? t(`cause.name.${outcome.finding.cause}`) : t('whatIf.told');
  const note = broken && outcome.bookedOnce ? t('whatIf.bookedOnce') : cause;
  return { word, counted: `${count} ${word.toLowerCase()}`, note };
}

export function cellWords(t: Translator, cell: Cell | undefined): CellWords {
  if (cell?.state === 'judged') return outcomeWords(t, cell.outcome);
  const word = t(`whatIf.state.${cell?.state ?? 'not-run'}`);
  return { word, counted: word, note: cell?.state === 'not-applicable' ? t(`whatIf.why.${cell.why}`) : '' };
}

/** The part of the verdict's sentence that the cell stands for. */
export function cellClause(t: Translator, { view }: JudgedRun, outcome: CellOutcome): Clause {
  const told = outcome.kind === 'refused' ? 'failed' : outcome.kind;
  const harm = outcome.kind === 'broken' ? outcome.finding.list : told;
  const finding = findingsOf(view).find(({ list }) => list === harm);
  return clauseOf(t, view, finding);
}

export function isBroken(cell: Cell | undefined): boolean {
  return cell?.state === 'judged' && cell.outcome.kind === 'broken';
}

export function isDone(cell: Cell | undefined): boolean {
  return cell?.state === 'judged' || cell?.state === 'not-applicable';
}

/** A row holds only if all its cells are done, at least one by a run, and none broke. */
export function gridHeadline(t: Translator, { rows, columns, cellAt }: Grid): string {
  const cellsOf = (row: Row): (Cell | undefined)[] => columns.map((column) => cellAt(row, column));
  const cells = rows.flatMap(cellsOf);
  const done = cells.filter(isDone).length;
  if (!cells.some((cell) => cell?.state === 'judged')) return t('whatIf.headline.question');
  if (done < cells.length) return t('whatIf.headline.partial', { done, all: cells.length });
  const broken = rows.filter((row) => cellsOf(row).some(isBroken));
  const holding = rows.filter(
    (row) => !broken.includes(row) && cellsOf(row).some((cell) => cell?.state === 'judged'),
  );
  const counts = { broken: broken.length, rows: rows.length };
  if (broken.length === 0) return t('whatIf.headline.none');
  if (broken.length === rows.length) return t('whatIf.headline.all', counts);
  const [only, another] = holding;
  return only && !another
    ? t('whatIf.headline.butOne', { ...counts, name: rowName(t, only) })
    : t('whatIf.headline.some', counts);
}
