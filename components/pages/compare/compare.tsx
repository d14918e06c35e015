'use client';

import { clsx } from 'clsx';
import { FileText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useShallow } from 'zustand/react/shallow';
import { AddFault, FaultItems } from '@/components/panels/faults/fault-list';
import { clusterObstacle } from '@/components/panels/faults/obstacles';
import { ReportButton } from '@/components/panels/report/report-button';
import { clusterName } from '@/components/panels/shell/cluster-switch';
import { ServerNotice } from '@/components/panels/shell/server-notice';
import { AttemptStrips } from '@/components/pictures/charts/attempt-strips';
import {
  ask,
  type Comparison,
  editComparison,
  editUndoably,
  slotOf,
  useComparison,
} from '@/components/state/comparison';
import { useServer } from '@/components/state/connection';
import { isJudged, isUnderWay, type Run } from '@/components/state/run';
import { useRuns } from '@/components/state/runs';
import { Card } from '@/components/ui/card';
import { Segmented } from '@/components/ui/segmented';
import type { Fault } from '@/lib/core/scenario/types';
import { coverageOf } from '@/lib/explain/diagnosis/coverage';
import { findingsOf } from '@/lib/explain/diagnosis/findings';
import { QUESTIONS } from '@/lib/features/compare/questions';
import { moneyOf, type Translator } from '@/lib/i18n';
import { Actions } from './actions';
import { AnswerTable } from './answer-table';
import { Column } from './column';
import { columnName, leftOutOf } from './columns';

const TALLIES = ['lost', 'duplicated', 'other', 'intact', 'partly', 'untested'] as const;

const CLEAN = { whole: 'intact', part: 'partly', none: 'untested' } as const;
/** The first is shown after a run, and the last, the table, before it. */
const VIEWS = {
  guarantees: ['logs', 'sequence', 'guarantees'],
  commit: ['group', 'logs', 'modes'],
} as const;

type View = (typeof VIEWS)[keyof typeof VIEWS][number];

function headline(t: Translator, comparison: Comparison, runs: (Run | undefined)[]): string {
  const views = runs.filter(isJudged).map(({ view }) => view);
  if (views.length < runs.length) return t(`compare.question.${comparison.question}`);
  const gravest = views.map((view, index): (typeof TALLIES)[number] => {
    const list = findingsOf(view)[0]?.list;
    if (list) return list === 'lost' || list === 'duplicated' ? list : 'other';
    return CLEAN[coverageOf(view, leftOutOf(comparison, comparison.columns[index] ?? view.scenario))];
  });
  const faults = comparison.faults.length;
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
    settings: columns[0],
    onChange: (next: Fault[], what?: string) =>
      what
        ? editUndoably((all) => all('common.removed', { what }), { faults: next })
        : editComparison({ faults: next }),
  } as const;
  const problemOf = (fault: Fault): string | undefined =>
    (fault.message ?? 0) > messages
      ? t('settings.rule.message-out-of-range')
      : clusterObstacle(t, [fault], cluster);
  return (
    <ul aria-label={t('faults.plan')} className="flex flex-wrap items-center gap-2">
      <li className="text-muted">{t('compare.plan', { messages, money: moneyOf(t, 1) })}</li>
      <FaultItems {...plan} problemOf={problemOf} />
      <li>
        <AddFault {...plan} messages={messages} />
      </li>
    </ul>
  );
}

export function Compare(): ReactNode {
  const t = useTranslations();
  const comparison = useComparison();
  const { question, columns, faults } = comparison;
  const { cluster } = useServer();
  const runs = useRuns(useShallow((slots) => columns.map((_, index) => slots[slotOf(index)])));
  const rows = runs.flatMap((run, index) =>
    run?.view ? [{ name: columnName(t, comparison, index), view: run.view }] : [],
  );
  const ranOn = rows[0]?.view.environment;
  const clocks = [...new Set(rows.map(({ view }) => view.environment.clock))];
  const [chosen, setChosen] = useState<View>();
  const views: readonly View[] = VIEWS[question];
  const [first, , table] = VIEWS[question];
  const shown = rows.length === 0 ? table : (views.find((view) => view === chosen) ?? first);
  return (
    <main className="relative flex min-h-0 flex-1 flex-col gap-2.5 overflow-y-auto px-5 py-3.5 short:gap-2 short:py-2.5">
      <ServerNotice />
      <div className="-mb-1 flex shrink-0 flex-wrap items-center gap-2">
        <Segmented
          label={t('compare.topic.label')}
          value={question}
          options={QUESTIONS}
          labelOf={(value) => t(`compare.topic.${value}`)}
          onChange={(next) => {
            ask(next);
            setChosen(undefined);
          }}
          className="bg-marker-fill!"
        />
        <h1
          aria-live="polite"
          className="min-w-0 flex-1 basis-[360px] font-semibold text-verdict tracking-tight max-[1400px]:text-[20px]/6"
        >
          {headline(t, comparison, runs)}
        </h1>
        {runs.every(isJudged) && (
          <ReportButton
            icon={FileText}
            title={t('keep.file.report.about')}
            file="acklab-comparison.html"
            write={async ({ comparisonReport }, locale, repeatAll) => {
              const repeated = await repeatAll(rows.map(({ view }) => view));
              return repeated && comparisonReport(rows, locale, repeated, faults);
            }}
          >
            {t('keep.file.report.name')}
          </ReportButton>
        )}
        <Actions comparison={comparison} busy={runs.some(isUnderWay)} />
      </div>
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-2">
        <Plan comparison={comparison} />
        {ranOn && (
          <p
            className="ml-auto text-fact text-muted"
            title={clocks.map((clock) => t(`common.clock.about.${clock}`)).join(' ')}
          >
            {ranOn.cluster !== cluster?.kind && `${clusterName(t, ranOn)} · `}
            {clocks.map((clock) => t(`common.clock.${clock}`)).join(' · ')}
          </p>
        )}
        {rows.length > 0 && (
          <Segmented
            label={t('compare.view.label')}
            value={shown}
            options={views}
            labelOf={(value) => t(`compare.view.${value}`)}
            onChange={setChosen}
            className="bg-marker-fill!"
          />
        )}
      </div>
      <div className="grid shrink-0 gap-3 sm:max-lg:grid-cols-2 lg:auto-cols-fr lg:grid-flow-col">
        {columns.map((column, index) => (
          <Column
            key={slotOf(index)}
            comparison={comparison}
            index={index}
            column={column}
            run={runs[index]}
            picture={shown === 'logs' || shown === 'group' ? shown : undefined}
          />
        ))}
      </div>
      {shown === table && <AnswerTable question={question} />}
      {shown !== table && question === 'guarantees' && (
        <Card className={clsx('h-[226px] shrink-0 grow px-4 py-2.5', shown === 'logs' && 'short:hidden')}>
          <AttemptStrips rows={rows} />
        </Card>
      )}
    </main>
  );
}
