'use client';

import { FileText, Play, Plus, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { AttemptStrips } from '@/components/charts/attempt-strips';
import { AddFault, FaultItems } from '@/components/faults/fault-list';
import { download } from '@/components/keep/download';
import { useDraft } from '@/components/lab/draft';
import { clusterObstacle } from '@/components/lab/live-faults';
import type { ComparedRun } from '@/components/report/reports';
import { useServer } from '@/components/run/connection';
import { isUnderWay, type Run } from '@/components/run/run-follower';
import { startRun, useRuns } from '@/components/run/runs';
import { ServerNotice } from '@/components/run/server-notice';
import { clusterName } from '@/components/shell/cluster-switch';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { moneyOf, type Translator } from '@/lib/i18n';
import { ruleProblems } from '@/lib/scenario/rules';
import type { Fault, Scenario } from '@/lib/scenario/types';
import { findingsOf } from '@/lib/verdict/findings';
import { Column, columnName } from './column';
import {
  alignedWith,
  COLUMNS,
  type Comparison,
  editComparison,
  FOUR_GUARANTEES,
  scenarioOf,
  slotOf,
  useComparison,
} from './comparison';
import { GuaranteeTable } from './guarantee-table';

const TALLIES = ['lost', 'duplicated', 'other', 'intact'] as const;

function headline(t: Translator, faults: number, runs: (Run | undefined)[]): string {
  const views = runs.flatMap((run) => (run?.result && run.view ? [run.view] : []));
  if (views.length < runs.length) return t('compare.question');
  const gravest = views.map((view) => {
    const list = findingsOf(view)[0]?.list;
    return list === 'lost' || list === 'duplicated' ? list : list ? 'other' : 'intact';
  });
  const tally = TALLIES.flatMap((name) => {
    const count = gravest.filter((found) => found === name).length;
    return count > 0 ? t(`compare.tally.${name}`, { count }) : [];
  });
  return t('compare.headline', { faults, columns: String(runs.length), tally: tally.join(', ') });
}

function Plan({ comparison: { faults, columns } }: { comparison: Comparison }): ReactNode {
  const t = useTranslations();
  const { cluster } = useServer();
  const messages = columns[0]?.application.messages ?? 1;
  const plan = {
    faults,
    side: 'bottom',
    onChange: (next: Fault[]) => editComparison({ faults: next }),
  } as const;
  const problemOf = (fault: Fault): string | undefined =>
    (fault.message ?? 0) > messages
      ? t('settings.rule.message-out-of-range')
      : clusterObstacle(t, fault, cluster);
  return (
    <ul aria-label={t('faults.plan')} className="mt-1.5 flex flex-wrap items-center gap-2">
      <li className="text-muted">{t('compare.plan', { messages, money: moneyOf(t, 1) })}</li>
      <FaultItems {...plan} problemOf={problemOf} />
      <li>
        <AddFault {...plan} messages={messages} />
      </li>
    </ul>
  );
}

function ReportButton({ runs }: { runs: ComparedRun[] }): ReactNode {
  const t = useTranslations('keep.file.report');
  const locale = useLocale();
  const save = async (): Promise<void> => {
    const { comparisonReport } = await import('@/components/report/reports');
    download('acklab-comparison.html', comparisonReport(runs, locale));
  };
  return (
    <Button icon={FileText} title={t('about')} onClick={save}>
      {t('name')}
    </Button>
  );
}

function Actions({ comparison, busy }: { comparison: Comparison; busy: boolean }): ReactNode {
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
    if (!usable || !cluster) return;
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
      <Button variant="primary" size="large" icon={Play} aria-disabled={!usable} onClick={runAll}>
        {t('compare.run', { count: columns.length })}
      </Button>
    </div>
  );
}

export function Compare(): ReactNode {
  const t = useTranslations();
  const comparison = useComparison();
  const { columns, faults } = comparison;
  const { cluster } = useServer();
  const slots = useRuns();
  const runs = columns.map((_, index) => slots[slotOf(index)]);
  const rows = runs.flatMap((run, index) =>
    run?.view ? [{ label: columnName(t, columns, index), view: run.view }] : [],
  );
  const ranOn = rows[0]?.view.environment;
  return (
    <main className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto px-5 py-3.5">
      <ServerNotice />
      <div className="flex shrink-0 flex-wrap items-center gap-3">
        <div className="min-w-0 flex-1 basis-[600px]">
          <h1 aria-live="polite" className="font-semibold text-verdict tracking-tight">
            {headline(t, faults.length, runs)}
          </h1>
          <Plan comparison={comparison} />
        </div>
        {ranOn && ranOn.cluster !== cluster?.kind && (
          <p className="text-fact text-muted">
            {t('lab.ranOn', {
              cluster: clusterName(t, { kind: ranOn.cluster, kafka: ranOn.kafka }),
              client: ranOn.client,
            })}
          </p>
        )}
        {runs.every((run) => run?.result) && (
          <ReportButton runs={rows.map(({ label, view }) => ({ name: label, view }))} />
        )}
        <Actions comparison={comparison} busy={runs.some(isUnderWay)} />
      </div>
      <div className="grid shrink-0 gap-3 sm:max-lg:grid-cols-2 lg:auto-cols-fr lg:grid-flow-col">
        {columns.map((column, index) => (
          <Column
            key={slotOf(index)}
            comparison={comparison}
            index={index}
            column={column}
            run={runs[index]}
          />
        ))}
      </div>
      {rows.length > 0 && (
        <Card className="h-[226px] shrink-0 px-4 py-2.5">
          <AttemptStrips rows={rows} />
        </Card>
      )}
      <GuaranteeTable />
    </main>
  );
}
