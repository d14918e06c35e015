import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { judgedCells, outcomeKindOf } from '@/components/panels/matrix/grid';
import type { RunResult } from '@/lib/core/judge/types';
import { causeText, findingTitle } from '@/lib/explain/wording/causes';
import { clientName } from '@/lib/features/cost/wording';
import { CELL_MESSAGES, cellScenario } from '@/lib/features/matrix/columns';
import type { Cell } from '@/lib/features/matrix/matrix';
import type { Row } from '@/lib/features/matrix/rows';
import { cellWords, columnName, type Grid, gridHeadline, rowName } from '@/lib/features/matrix/wording';
import { type Locale, type Translator, translatorFor } from '@/lib/i18n';
import { range } from '@/lib/range';
import { renderDocument } from './document';
import { each, Outcome, Section, Table } from './parts';
import { NotTried, SettingsTables } from './setup-sections';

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

/** Which cluster, client, version, clock and seed gave these results. */
export function madeWith(t: Translator, results: RunResult[]): string {
  const lines = results.map(({ environment: { cluster, kafka, client, acklab, clock }, scenario }) =>
    [
      t(`report.ranOn.${cluster}`),
      kafka && `Kafka ${kafka},`,
      `${clientName(client)}, acklab ${acklab}, ${t(`common.clock.${clock}`)}, seed ${scenario.seed}.`,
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
  const results = judged.map(({ judged }) => judged.result);
  const findings = judged.flatMap(({ outcome }) => (outcome.kind === 'broken' ? outcome.finding : []));
  const causes = new Map(findings.map((finding) => [findingTitle(t, finding), causeText(t, finding.cause)]));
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
