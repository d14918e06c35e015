import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { renderDocument } from '@/components/report/document';
import { each, Outcome, Section, Table } from '@/components/report/parts';
import { NotTried, SettingsTables } from '@/components/report/setup-sections';
import { clientName } from '@/lib/cost/wording';
import { causeText, weaknessTitle } from '@/lib/explore/wording';
import { type Locale, type Translator, translatorFor } from '@/lib/i18n';
import type { RunResult } from '@/lib/judge/types';
import { CELL_MESSAGES, cellScenario } from '@/lib/matrix/columns';
import type { Cell } from '@/lib/matrix/matrix';
import type { Row } from '@/lib/matrix/rows';
import { cellWords, columnName, type Grid, gridHeadline, rowName } from '@/lib/matrix/wording';
import { range } from '@/lib/range';
import { outcomeKindOf } from './cell-face';

const ROWS_A_TABLE = 6;

function cellText(t: Translator, cell: Cell | undefined): ReactNode {
  const { counted, note } = cellWords(t, cell);
  return (
    <>
      {cell?.state === 'judged' ? <Outcome kind={outcomeKindOf(cell.outcome)}>{counted}</Outcome> : counted}{' '}
      <small className="muted">{note}</small>
    </>
  );
}

/** Paper is narrow, so here the faults run down and the configurations across. */
export function MatrixOnPaper({ grid: { rows, columns, cellAt } }: { grid: Grid }): ReactNode {
  const t = useTranslations();
  return (
    <Table
      head={[t('whatIf.faults'), ...rows.map((row) => rowName(t, row))]}
      rows={columns.map((column) => [
        columnName(t, column),
        ...rows.map((row) => cellText(t, cellAt(row, column))),
      ])}
    />
  );
}

export function judgedCells({ rows, columns, cellAt }: Grid): Extract<Cell, { state: 'judged' }>[] {
  return rows
    .flatMap((row) => columns.map((column) => cellAt(row, column)))
    .filter((cell) => cell?.state === 'judged');
}

/** Which cluster, client, version and seed gave these results. */
export function madeWith(t: Translator, results: RunResult[]): string {
  const lines = results.map(({ environment: { cluster, kafka, client, acklab }, scenario }) =>
    [
      t(`report.ranOn.${cluster}`),
      kafka && `Kafka ${kafka},`,
      `${clientName(client)}, acklab ${acklab}, seed ${scenario.seed}.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
  return [...new Set(lines)].join(' ');
}

export function matrixReport(grid: Grid, locale: Locale): string {
  const t = translatorFor(locale);
  const { rows, columns } = grid;
  const groups: Row[][] = range(0, Math.ceil(rows.length / ROWS_A_TABLE) - 1).map((group) =>
    rows.slice(group * ROWS_A_TABLE, (group + 1) * ROWS_A_TABLE),
  );
  const judged = judgedCells(grid);
  const results = judged.map(({ trial }) => trial.result);
  const weaknesses = judged.flatMap(({ outcome }) => (outcome.kind === 'broken' ? outcome.weakness : []));
  const causes = new Map(
    weaknesses.map((weakness) => [weaknessTitle(t, weakness), causeText(t, weakness.cause)]),
  );
  return renderDocument(
    <>
      <h1>{gridHeadline(t, grid)}</h1>
      <p>
        {t('whatIf.size', { rows: rows.length, columns: columns.length, messages: CELL_MESSAGES })}{' '}
        <span className="muted">{madeWith(t, results)}</span>
      </p>
      {each(groups, (group) => (
        <section className="matrix">
          <MatrixOnPaper grid={{ ...grid, rows: group }} />
        </section>
      ))}
      <p className="muted">{t.rich('whatIf.legend', { b: (word) => <b>{word}</b> })}</p>
      {causes.size > 0 && (
        <Section title={t('whatIf.causes')}>
          <ul>
            {each([...causes], ([title, text]) => (
              <li>
                <b>{title}.</b> {text}
              </li>
            ))}
          </ul>
        </Section>
      )}
      {each(groups, (group) => (
        <SettingsTables
          scenarios={group.map(({ scenario }) => cellScenario(scenario, 'request-lost'))}
          names={group.map((row) => rowName(t, row))}
        />
      ))}
      <NotTried results={results} />
    </>,
    {
      locale,
      title: t('whatIf.reportTitle'),
      css: '.matrix table { table-layout: fixed; font-size: 10.5px; } .matrix small { display: block; } .matrix td { padding-right: 2px; } .aligned code, .aligned thead th { font-size: 9px; } .aligned thead th:first-child { width: 32%; }',
    },
  );
}
