import { clsx } from 'clsx';
import { FileCode, FileSpreadsheet, FileText, Film, type LucideIcon, Share2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { useWriters, type Writers } from '@/components/panels/report/use-writers';
import { problemAt } from '@/components/panels/settings/problem-text';
import { reporting } from '@/components/state/lab-news';
import { CopyButton } from '@/components/ui/copy-button';
import { download } from '@/components/ui/download';
import { ToolPopover } from '@/components/ui/popover';
import { replayOf } from '@/lib/core/judge/expecting';
import { ruleProblems } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { writeScenario } from '@/lib/core/scenario/write';
import type { RunView } from '@/lib/core/view/run-view';
import { labLink } from '@/lib/features/keep/link';
import { boundedJson, recordingOf } from '@/lib/features/keep/recording';
import { isSteady } from '@/lib/features/keep/repeat';
import { useRepetition } from './use-repetition';

interface ShareProps {
  draft: Scenario;
  /** With a finished run, that is what is shared, whatever the settings have become since. */
  finished: RunView | undefined;
}

interface Saving {
  kind: 'report' | 'scenario' | 'test' | 'recording' | 'csv';
  icon: LucideIcon;
  name: string;
  /** It gives nothing if the popover was closed before the run had been repeated. */
  write: (() => string | Promise<string | undefined>) | undefined;
}

function Link({ scenario }: { scenario: Scenario }): ReactNode {
  const t = useTranslations('keep');
  const field = useRef<HTMLInputElement>(null);
  const link = location.origin + labLink(scenario);
  // The link gains its `expect` a moment after the field was selected for copying.
  useEffect(() => {
    if (link && document.activeElement === field.current) field.current?.select();
  }, [link]);
  return (
    <div className="mt-1.5 flex gap-1.5">
      <input
        ref={field}
        readOnly
        aria-label={t('link')}
        value={link}
        onFocus={({ target }) => target.select()}
        className="h-7 min-w-0 flex-1 rounded-control border bg-page px-2 font-mono text-fact"
      />
      <CopyButton text={link} shownIn={field} />
    </div>
  );
}

function SaveButton({ kind, icon: Icon, name, write }: Saving): ReactNode {
  const t = useTranslations('keep');
  return (
    <button
      type="button"
      disabled={!write}
      onClick={() =>
        write &&
        reporting('opened.notSaved', async () => {
          const text = await write();
          if (text) download(name, text);
        })
      }
      className="flex w-full items-center gap-2.5 rounded-control px-2 py-1.5 text-left -outline-offset-2 enabled:hover:bg-sunken disabled:text-muted"
    >
      <Icon aria-hidden className="size-4 shrink-0" />
      <span className="font-medium">
        {t(`file.${kind}.name`)}
        <span className="block font-normal text-fact text-muted">
          {t(write ? `file.${kind}.about` : 'needsRun')}
        </span>
      </span>
    </button>
  );
}

function Sharing({ draft, finished: view, writers }: ShareProps & { writers?: Writers }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const { repeated, note, whenRepeated } = useRepetition(view);
  const replay = useMemo(() => view && replayOf(view.judge.result()), [view]);
  const scenario = repeated?.scenario ?? replay ?? draft;
  const refusal = problemAt(t, ruleProblems(scenario, scenario.application.messages));
  if (refusal) return <p role="alert">{refusal}</p>;
  const savings: Saving[] = [
    {
      kind: 'report',
      icon: FileText,
      name: 'acklab-report.html',
      write: view && writers && (() => whenRepeated((again) => writers.runReport(view, locale, [again]))),
    },
    {
      kind: view ? 'test' : 'scenario',
      icon: FileCode,
      name: 'acklab-scenario.yaml',
      write: () => (view ? whenRepeated((again) => writeScenario(again.scenario)) : writeScenario(draft)),
    },
    {
      kind: 'recording',
      icon: Film,
      name: 'acklab-recording.json',
      write: view && (() => boundedJson(recordingOf(view))),
    },
    {
      kind: 'csv',
      icon: FileSpreadsheet,
      name: 'acklab-events.csv',
      write: view && writers && (() => writers.eventsCsv(view.timeline.events)),
    },
  ];
  return (
    <>
      <h2 className="font-semibold">{t(view ? 'keep.linkToRun' : 'keep.link')}</h2>
      <p className="text-fact text-muted">{t('keep.linkWhy')}</p>
      <Link scenario={scenario} />
      {view && (
        <p
          data-repeat
          aria-live="polite"
          className={clsx('mt-2 text-fact', repeated && !isSteady(repeated) ? 'font-medium' : 'text-muted')}
        >
          {note}
        </p>
      )}
      <div className="-mx-2 mt-3 -mb-2 border-t pt-2">
        {savings.map((saving) => (
          <SaveButton key={saving.name} {...saving} />
        ))}
      </div>
    </>
  );
}

export function SharePopover(props: ShareProps): ReactNode {
  const t = useTranslations('keep');
  const writers = useWriters(Boolean(props.finished));

  return (
    <ToolPopover label={t('share')} icon={Share2} name={t('share')} variant="secondary" className="w-[400px]">
      <Sharing {...props} writers={writers} />
    </ToolPopover>
  );
}
