import { Download, FileText, Play, RotateCw, Square, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { cellsOf, judgedCells } from '@/components/panels/matrix/grid';
import { useWriters } from '@/components/panels/report/use-writers';
import { cancelCells, fillCells, fillsItself, isPending, scenariosOf } from '@/components/state/cells';
import { useServer } from '@/components/state/connection';
import { Button } from '@/components/ui/button';
import { download } from '@/components/ui/download';
import { Popover } from '@/components/ui/popover';
import { SwitchingButton } from '@/components/ui/switching-button';
import { matrixCsv } from '@/lib/features/matrix/csv';
import { type Grid, isDone } from '@/lib/features/matrix/wording';

export function ExportMenu({ grid }: { grid: Grid }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const judged = judgedCells(grid).length > 0;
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
export function RunButton({ grid }: { grid: Grid }): ReactNode {
  const t = useTranslations('whatIf');
  const { cluster, mayRun } = useServer();
  const cells = cellsOf(grid);
  const running = cells.some(isPending);
  const again = cells.every(isDone);
  const hasGaps = cells.some((cell) => cell?.state === 'not-judged' || cell?.state === 'cancelled');
  // Simulated cells fill by themselves, and would come out the same again.
  if ((!cluster || grid.rows.every((row) => fillsItself(row, cluster))) && !hasGaps) return null;
  const run = (): void => fillCells(scenariosOf(grid.rows, grid.columns), again);
  return (
    <SwitchingButton
      meaning={running ? 'cancel' : 'run'}
      variant={running || again ? 'secondary' : 'primary'}
      icon={running ? Square : again ? RotateCw : Play}
      aria-disabled={!running && !mayRun}
      onClick={running ? cancelCells : run}
    >
      {t(running ? 'cancel' : again ? 'rerun' : 'run')}
    </SwitchingButton>
  );
}
