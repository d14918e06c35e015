import { ArrowUpRight, SlidersHorizontal, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultLabel } from '@/components/panels/faults/fault-kinds';
import { obstacleText } from '@/components/panels/faults/obstacles';
import { settingText } from '@/components/panels/lessons/scenario-texts';
import { ClientPicker, ClientProblem } from '@/components/panels/settings/client-picker';
import { PresetPicker } from '@/components/panels/settings/preset-picker';
import { problemAt } from '@/components/panels/settings/problem-text';
import { SettingSections } from '@/components/panels/settings/setting-sections';
import { PageLink } from '@/components/panels/shell/page-link';
import { BriefVerdict } from '@/components/panels/verdict/brief-verdict';
import { CounterRow } from '@/components/panels/verdict/counters';
import { LedgerSum } from '@/components/panels/verdict/ledger-sum';
import { RunNotes } from '@/components/panels/verdict/run-notes';
import { COLUMNS, type Comparison, editComparison, editUndoably } from '@/components/state/comparison';
import { useServer } from '@/components/state/connection';
import { openInLab } from '@/components/state/lab';
import { isJudged, type Run } from '@/components/state/run';
import { Breakable } from '@/components/ui/breakable';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { Popover } from '@/components/ui/popover';
import { lackOf } from '@/lib/core/faults/obstacles';
import { problemsOn } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { settingName, valueAt } from '@/lib/features/lessons/differences';
import { alignedWith, columnName, comparedSettings, leftOutOf, scenarioOf } from './columns';
import { type ColumnPicture, Picture } from './picture';

interface ColumnProps {
  comparison: Comparison;
  index: number;
  column: Scenario;
  run: Run | undefined;
}

function SettingsDiff({ comparison, index, column }: ColumnProps): ReactNode {
  const { columns } = comparison;
  const t = useTranslations();
  const before = columns[index - 1];
  const client = { key: 'client', read: (one: Scenario): string => one.client, text: column.client };
  const lines = [
    ...(columns.some((other) => other.client !== column.client) ? [client] : []),
    ...comparedSettings(comparison).map((path) => ({
      key: settingName(path),
      read: (one: Scenario): unknown => valueAt(one, path),
      text: settingText(t, column, path),
    })),
  ];
  // The plan shows its own problems.
  const problem = problemAt(t, problemsOn(useServer().cluster, { ...column, faults: [], expect: {} }));
  return (
    <div>
      <h3 className="mb-1 text-label text-muted">
        {before
          ? t('compare.settingsSince', { name: columnName(t, comparison, index - 1) })
          : t('compare.settings')}
      </h3>
      <dl className="rounded-control bg-page p-1 font-mono text-fact">
        {lines.map(({ key, read, text }) => {
          const changed = before !== undefined && read(before) !== read(column);
          return (
            <div
              key={key}
              data-changed={changed || undefined}
              className="group flex gap-2 px-1.5 py-0.5 text-muted data-changed:bg-marker-fill data-changed:font-semibold data-changed:text-ink"
            >
              <dt className="wrap-anywhere -indent-3 min-w-0 pl-3 before:invisible before:mr-1 before:content-['+'] group-data-changed:before:visible">
                <Breakable>{key}</Breakable>
              </dt>
              <dd className="ml-auto max-w-1/2 shrink-0 truncate">{text}</dd>
            </div>
          );
        })}
      </dl>
      {problem && <Problem>{problem}</Problem>}
      <ClientProblem client={column.client} />
    </div>
  );
}

function ColumnHeading({ comparison, index, column, run }: ColumnProps): ReactNode {
  const t = useTranslations();
  const { columns } = comparison;
  const name = columnName(t, comparison, index);
  const edit = (edited: Scenario): void =>
    editComparison({ columns: alignedWith(edited, columns.with(index, edited)) });

  return (
    <div className="@container flex items-center gap-1 self-start">
      <h2 className="font-semibold text-heading">{name}</h2>
      <Popover
        label={t('compare.edit', { name })}
        className="w-[290px]"
        trigger={<IconButton icon={SlidersHorizontal} label={t('compare.edit', { name })} />}
      >
        <PresetPicker scenario={column} onChange={edit} />
        <ClientPicker scenario={column} onChange={edit} />
        <SettingSections scenario={column} onChange={edit} />
        <Button
          icon={Trash2}
          disabled={columns.length <= COLUMNS.min}
          onClick={() =>
            editUndoably((all) => all('common.removed', { what: name }), {
              columns: columns.toSpliced(index, 1),
            })
          }
          className="mt-1 w-full"
        >
          {t('compare.remove', { name })}
        </Button>
      </Popover>
      <PageLink
        href="/"
        title={t('compare.open')}
        onClick={() => openInLab(scenarioOf(comparison, column), isJudged(run) ? run : undefined)}
        className="ml-auto flex min-h-6 min-w-6 shrink-0 items-center justify-end gap-0.5 rounded-cell text-label text-muted hover:text-ink"
      >
        <span className="@max-[230px]:sr-only">{t('compare.open')}</span>
        <ArrowUpRight aria-hidden className="size-3.5" />
      </PageLink>
    </div>
  );
}

function LeftOut({ comparison, column }: ColumnProps): ReactNode {
  const t = useTranslations();
  return comparison.faults.map((fault, at) => {
    const why = obstacleText(t, lackOf(fault, column));
    return (
      why && (
        <p key={at} className="mt-1 text-label text-muted">
          <strong className="font-semibold text-ink">{faultLabel(t, fault)}:</strong>{' '}
          {t('compare.leftOut', { why })}
        </p>
      )
    );
  });
}

export function Column({
  picture,
  ...props
}: ColumnProps & { picture: ColumnPicture | undefined }): ReactNode {
  const { comparison, index, run } = props;
  const t = useTranslations();
  const view = picture ? run?.view : undefined;
  const showsGroup = picture === 'group' && view?.scenario.consumer !== undefined;
  const counters = view?.judge.counters();
  const rare = (['failed', 'writtenDespiteError', 'reordered', 'aborted'] as const).filter(
    (name) => counters?.[name],
  );
  return (
    <Card
      aria-label={columnName(t, comparison, index)}
      className="row-span-6 grid grid-cols-[minmax(0,1fr)] grid-rows-subgrid gap-y-0 pt-2.5 *:px-4 lg:max-[1100px]:*:px-2.5"
    >
      <ColumnHeading {...props} />
      <div className="py-1.5">
        <BriefVerdict run={run} leftOut={leftOutOf(comparison, props.column)} />
      </div>
      <SettingsDiff {...props} />
      {view && picture ? <Picture view={view} picture={picture} /> : <div />}
      <div className={view ? 'py-2' : 'py-0.5'}>
        {view && run?.result && <RunNotes view={view} result={run.result} onlyWarnings={showsGroup} />}
        <LeftOut {...props} />
      </div>
      {showsGroup ? (
        <LedgerSum
          view={view}
          className="border-t py-2 text-label max-[1400px]:px-3! max-[1400px]:text-fact"
        />
      ) : (
        counters && (
          <CounterRow
            counters={counters}
            names={['copies', 'retries', 'duplicated', 'lost', ...rare]}
            className="justify-between gap-x-1! border-t py-2 max-[1400px]:px-3! max-[1400px]:text-fact!"
          />
        )
      )}
    </Card>
  );
}
