import { clsx } from 'clsx';
import { ArrowUpRight, SlidersHorizontal, Trash2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultLabel } from '@/components/faults/fault-kinds';
import { LAB_SLOT, setDraft } from '@/components/lab/draft';
import { LogGrid } from '@/components/log/log-grid';
import type { Run } from '@/components/run/run-follower';
import { resetRun } from '@/components/run/runs';
import { errorText } from '@/components/run/server-notice';
import { PresetPicker } from '@/components/settings/preset-picker';
import { problemAt } from '@/components/settings/problem-text';
import { settingOf } from '@/components/settings/setting-fields';
import { SettingSections } from '@/components/settings/setting-sections';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Problem } from '@/components/ui/fields';
import { OUTCOMES } from '@/components/ui/outcome';
import { Popover } from '@/components/ui/popover';
import { Answer, VERDICT_PARTS } from '@/components/verdict/answers';
import { CounterRow } from '@/components/verdict/counters';
import { VerdictBadge } from '@/components/verdict/verdict-badge';
import type { Translator } from '@/lib/i18n';
import { presetOf } from '@/lib/scenario/presets';
import { faultNeeds, producerProblems } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import { type Finding, findingsOf } from '@/lib/verdict/findings';
import { cleanText, findingText, moneyText } from '@/lib/verdict/wording';
import { ColumnNotes } from './column-notes';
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

function verdictLines(
  t: Translator,
  run: Run | undefined,
  findings: Finding[],
): [title: string, text: string, color?: string] {
  if (!run) return [t('compare.notRun'), '', 'text-muted'];
  if (run.error) return [t('lab.notJudged'), errorText(t, run.error)];
  if (run.phase === 'waiting')
    return [t('compare.running'), t('lab.phase.waiting', { place: run.place ?? 1 })];
  if (!run.view || !run.result) return [t('compare.running'), t('verdict.provisional')];
  const [first, ...others] = findings;
  if (!first) return [cleanText(t, run.view), t('compare.intact'), 'text-stored'];
  const counters = run.view.judge.counters();
  const rest = [moneyText(t, first), ...others.map((finding) => findingText(t, finding, counters))];
  return [findingText(t, first, counters), rest.filter(Boolean).join('; '), OUTCOMES[first.list].text];
}

export function ColumnVerdict({ run }: { run: Run | undefined }): ReactNode {
  const t = useTranslations();
  const findings = run?.view ? findingsOf(run.view) : [];
  const [title, text, color] = verdictLines(t, run, findings);
  const verdict = run?.result?.verdict;
  return (
    <div data-phase={run?.phase ?? 'empty'}>
      <div className="flex min-h-11 items-center gap-3">
        <VerdictBadge run={run} findings={findings} size="medium" />
        <div className="min-w-0">
          <p className={clsx('font-semibold text-[16px]/5 tracking-tight first-letter:uppercase', color)}>
            {title}
          </p>
          <p className="text-label text-muted first-letter:uppercase">{text}</p>
        </div>
      </div>
      {verdict?.ledger && (
        <dl className="mt-2 grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 text-label">
          {VERDICT_PARTS.map((part) => (
            <div key={part} className="contents">
              <dt className="text-muted">{t(`verdict.part.${part}`)}</dt>
              <dd>
                <Answer verdict={verdict} part={part} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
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
      <Link
        href="/"
        prefetch={false}
        onClick={openInLab}
        className="ml-auto flex shrink-0 items-center gap-0.5 rounded-cell text-label text-muted hover:text-ink"
      >
        {t('compare.open')}
        <ArrowUpRight aria-hidden className="size-3.5" />
      </Link>
    </div>
  );
}

export function Column(props: ColumnProps): ReactNode {
  const { comparison, index, column, run } = props;
  const t = useTranslations();
  const view = run?.view;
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
      <div>
        {view && (
          <>
            <h3 className="mt-2 mb-1 text-label text-muted">{t('compare.log')}</h3>
            <div className="h-[116px] lg:max-[1400px]:h-[172px]">
              <LogGrid view={view} />
            </div>
          </>
        )}
      </div>
      <div className={view ? 'py-2' : 'py-0.5'}>
        {view && run.result && <ColumnNotes view={view} result={run.result} />}
        {comparison.faults.map((fault, at) => {
          const why = problemAt(t, faultNeeds(fault, column));
          return (
            why && (
              <p key={at} className="mt-1 text-label text-muted">
                <strong className="font-semibold text-ink">{faultLabel(t, fault)}:</strong>{' '}
                {t('compare.leftOut', { why })}
              </p>
            )
          );
        })}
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
