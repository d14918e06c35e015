import { FileText, Play, Plus, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { clusterObstacle } from '@/components/faults/obstacles';
import { download } from '@/components/keep/download';
import { useWriters } from '@/components/keep/use-writers';
import { useDraft } from '@/components/lab/draft';
import type { ComparedRun } from '@/components/report/reports';
import { useServer } from '@/components/run/connection';
import { startRun } from '@/components/run/runs';
import { Button } from '@/components/ui/button';
import { ruleProblems } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import {
  alignedWith,
  COLUMNS,
  type Comparison,
  editComparison,
  FOUR_GUARANTEES,
  scenarioOf,
  slotOf,
} from './comparison';

export function ReportButton({ runs }: { runs: ComparedRun[] }): ReactNode {
  const t = useTranslations('keep.file.report');
  const locale = useLocale();
  const writers = useWriters();
  return (
    <Button
      icon={FileText}
      title={t('about')}
      disabled={!writers}
      onClick={() => writers && download('acklab-comparison.html', writers.comparisonReport(runs, locale))}
    >
      {t('name')}
    </Button>
  );
}

export function Actions({ comparison, busy }: { comparison: Comparison; busy: boolean }): ReactNode {
  const t = useTranslations();
  const { cluster, mayRun } = useServer();
  const draft = useDraft();
  const { columns, faults } = comparison;
  const scenarios = columns.map((column) => scenarioOf(comparison, column));
  const valid =
    scenarios.every((scenario) => ruleProblems(scenario, scenario.application.messages).length === 0) &&
    !faults.some((fault) => clusterObstacle(t, fault, cluster));
  const usable = mayRun && valid && !busy;
  const runAll = (): void => {
    if (!cluster) return;
    for (const [index, scenario] of scenarios.entries())
      startRun(slotOf(index), { scenario, stream: false, cluster: cluster.kind });
  };
  const last = columns.at(-1) ?? draft;
  const add = (column: Scenario): void =>
    editComparison({ columns: alignedWith(last, [...columns, { ...column, faults: [], changes: [] }]) });
  return (
    <div className="flex flex-wrap items-center gap-2">
      {JSON.stringify(comparison) !== JSON.stringify(FOUR_GUARANTEES) && (
        <Button variant="quiet" icon={Undo2} onClick={() => editComparison(FOUR_GUARANTEES)}>
          {t('compare.reset')}
        </Button>
      )}
      {columns.length < COLUMNS.max && (
        <>
          <Button icon={Plus} onClick={() => add(last)}>
            {t('compare.add')}
          </Button>
          <Button icon={Plus} onClick={() => add(draft)}>
            {t('compare.addFromLab')}
          </Button>
        </>
      )}
      <Button variant="primary" icon={Play} aria-disabled={!usable} onClick={runAll}>
        {t('compare.run', { count: columns.length })}
      </Button>
    </div>
  );
}
