import { ArrowUpRight, SlidersHorizontal, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultLabel } from '@/components/faults/fault-kinds';
import { LAB_SLOT, setDraft } from '@/components/lab/draft';
import { LogGrid } from '@/components/log/log-grid';
import type { Run } from '@/components/run/run-follower';
import { resetRun } from '@/components/run/runs';
import { PresetPicker } from '@/components/settings/preset-picker';
import { problemAt } from '@/components/settings/problem-text';
import { settingOf } from '@/components/settings/setting-fields';
import { SettingSections } from '@/components/settings/setting-sections';
import { PageLink } from '@/components/shell/page-link';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { Popover } from '@/components/ui/popover';
import { CounterRow } from '@/components/verdict/counters';
import type { Translator } from '@/lib/i18n';
import { presetOf } from '@/lib/scenario/presets';
import { faultNeeds, producerProblems } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import type { RunView } from '@/lib/view/run-view';
import { ColumnNotes } from './column-notes';
import { ColumnVerdict } from './column-verdict';
import {
  alignedWith,
  COLUMNS,
  type Comparison,
  comparedSettings,
  editComparison,
  scenarioOf,
} from './comparison';

interface ColumnProps {
  comparison: Comparison;
  index: number;
  column: Scenario;
  run: Run | undefined;
}

/** Its guarantee, with a letter where another column has the same. */
export function columnName(t: Translator, columns: Scenario[], index: number): string {
  const presets = columns.map(({ producer }) => presetOf(producer));
  const preset = presets[index];
  const name = preset ? t(`common.preset.${preset}.name`) : t('settings.custom');
  return presets.filter((other) => other === preset).length > 1 ? `${'ABCD'[index]}: ${name}` : name;
}

function SettingsDiff({ comparison: { columns }, index, column }: ColumnProps): ReactNode {
  const t = useTranslations();
  const before = columns[index - 1];
  const problem = problemAt(t, producerProblems(column.producer));
  return (
    <div>
      <h3 className="mb-1 truncate text-label text-muted">
        {before
          ? t('compare.settingsSince', { name: columnName(t, columns, index - 1) })
          : t('compare.settings')}
      </h3>
      <dl className="rounded-control bg-page p-1 font-mono text-fact">
        {comparedSettings(columns).map(({ section, key }) => {
          const value = settingOf(column, section, key);
          const changed = before !== undefined && settingOf(before, section, key) !== value;
          return (
            <div
              key={key}
              data-changed={changed || undefined}
              className="group flex gap-2 px-1.5 py-0.5 text-muted data-changed:bg-marker-fill data-changed:font-semibold data-changed:text-ink"
            >
              <dt className="truncate before:invisible before:mr-1.5 before:content-['+'] group-data-changed:before:visible">
                {key}
              </dt>
              <dd className="ml-auto max-w-1/2 shrink-0 truncate">{String(value ?? t('common.notSet'))}</dd>
            </div>
          );
        })}
      </dl>
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}

function ColumnHeading({ comparison, index, column, run }: ColumnProps): ReactNode {
  const t = useTranslations();
  const { columns } = comparison;
  const name = columnName(t, columns, index);
  const edit = (edited: Scenario): void =>
    editComparison({ columns: alignedWith(edited, columns.with(index, edited)) });
  const openInLab = (): void => {
    setDraft(scenarioOf(comparison, column));
    resetRun(LAB_SLOT, run?.result && run);
  };
  return (
    <div className="flex items-center gap-1">
      <h2 className="truncate font-semibold text-heading">{name}</h2>
      <Popover
        label={t('compare.edit', { name })}
        side="right"
        className="w-[290px]"
        trigger={<IconButton icon={SlidersHorizontal} label={t('compare.edit', { name })} />}
      >
        <PresetPicker scenario={column} onChange={edit} />
        <SettingSections scenario={column} onChange={edit} />
        <Button
          icon={Trash2}
          disabled={columns.length <= COLUMNS.min}
          onClick={() => editComparison({ columns: columns.toSpliced(index, 1) })}
          className="mt-1 w-full"
        >
          {t('compare.remove', { name })}
        </Button>
      </Popover>
      <PageLink
        href="/"
        onClick={openInLab}
        className="ml-auto flex shrink-0 items-center gap-0.5 rounded-cell text-label text-muted hover:text-ink"
      >
        {t('compare.open')}
        <ArrowUpRight aria-hidden className="size-3.5" />
      </PageLink>
    </div>
  );
}

function Log({ view }: { view: RunView }): ReactNode {
  const t = useTranslations('compare');
  return (
    <div>
      <h3 className="mt-2 mb-1 text-label text-muted">{t('log')}</h3>
      <div className="h-[116px] lg:max-[1400px]:h-[172px]">
        <LogGrid view={view} />
      </div>
    </div>
  );
}

function LeftOut({ comparison, column }: ColumnProps): ReactNode {
  const t = useTranslations();
  return comparison.faults.map((fault, at) => {
    const why = problemAt(t, faultNeeds(fault, column));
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

export function Column({ withLog, ...props }: ColumnProps & { withLog: boolean }): ReactNode {
  const { comparison, index, run } = props;
  const t = useTranslations();
  const view = withLog ? run?.view : undefined;
  const counters = view?.judge.counters();
  const rare = (['failed', 'writtenDespiteError', 'reordered', 'aborted'] as const).filter(
    (name) => counters?.[name],
  );
  return (
    <Card
      aria-label={columnName(t, comparison.columns, index)}
      className="row-span-6 grid grid-cols-[minmax(0,1fr)] grid-rows-subgrid gap-y-0 pt-2.5 *:px-4"
    >
      <ColumnHeading {...props} />
      <div className="py-1.5">
        <ColumnVerdict run={run} />
      </div>
      <SettingsDiff {...props} />
      {view ? <Log view={view} /> : <div />}
      <div className={view ? 'py-2' : 'py-0.5'}>
        {view && run?.result && <ColumnNotes view={view} result={run.result} />}
        <LeftOut {...props} />
      </div>
      {counters && (
        <CounterRow
          counters={counters}
          names={['copies', 'retries', 'duplicated', 'lost', ...rare]}
          className="justify-between gap-x-1! border-t py-2 max-[1400px]:px-3! max-[1400px]:text-fact!"
        />
      )}
    </Card>
  );
}
