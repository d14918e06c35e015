import { Download, FileText, Play, RotateCw, Square, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { download } from '@/components/keep/download';
import { useWriters } from '@/components/keep/use-writers';
import { useServer } from '@/components/run/connection';
import { Button } from '@/components/ui/button';
import { Popover } from '@/components/ui/popover';
import { matrixCsv } from '@/lib/matrix/csv';
import { type Grid, isDone } from '@/lib/matrix/wording';
import { cancelCells, fillCells, isUnderWay, scenariosOf } from './cells';

export function ExportMenu({ grid }: { grid: Grid }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const judged = grid.rows.some((row) =>
    grid.columns.some((column) => grid.cellAt(row, column)?.state === 'judged'),
  );
  const writers = useWriters(judged);
  return (
    <Popover
      label={t('whatIf.export')}
      align="end"
      className="flex flex-col p-1.5! *:justify-start"
      trigger={
        <Button icon={Download} disabled={!judged}>
          {t('whatIf.export')}
        </Button>
      }
    >
      <Button
        variant="quiet"
        icon={FileText}
        disabled={!writers}
        onClick={() => writers && download('what-if.html', writers.matrixReport(grid, locale))}
      >
        {t('whatIf.report')}
      </Button>
      <Button variant="quiet" icon={Table2} onClick={() => download('what-if.csv', matrixCsv(t, grid))}>
        {t('whatIf.csv')}
      </Button>
    </Popover>
  );
}

/** It fills in what is missing; once nothing is, it runs everything again. */
export function RunButton({ grid: { rows, columns, cellAt } }: { grid: Grid }): ReactNode {
  const t = useTranslations('whatIf');
  const { cluster, mayRun } = useServer();
  const cells = rows.flatMap((row) => columns.map((column) => cellAt(row, column)));
  const running = cells.some(isUnderWay);
  const again = cells.every(isDone);
  const run = (): void => cluster && fillCells(scenariosOf(rows, columns), cluster, again);
  return (
    <Button
      variant={running || again ? 'secondary' : 'primary'}
      icon={running ? Square : again ? RotateCw : Play}
      aria-disabled={!running && !mayRun}
      onClick={running ? cancelCells : run}
    >
      {t(running ? 'cancel' : again ? 'rerun' : 'run')}
    </Button>
  );
}
