import { clsx } from 'clsx';
import { Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultLabel } from '@/components/panels/faults/fault-kinds';
import { FoldedWait } from '@/components/panels/playback/skipping';
import { errorText } from '@/components/panels/shell/server-notice';
import { Answers } from '@/components/panels/verdict/answers';
import { LedgerSum } from '@/components/panels/verdict/ledger-sum';
import { SessionsEnded } from '@/components/panels/verdict/sessions-ended';
import { VerdictBadge } from '@/components/panels/verdict/verdict-badge';
import { Warnings } from '@/components/panels/verdict/warnings';
import { textWidth } from '@/components/pictures/marks/text-width';
import { phaseOf, type Run } from '@/components/state/run';
import { Badge, OUTCOMES } from '@/components/ui/outcome';
import type { Fault } from '@/lib/core/scenario/types';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import type { Step } from '@/lib/features/lessons/types';
import type { Translator } from '@/lib/i18n';
import { livePictureOf, RunPicture } from './run-picture';
import type { ShownRun } from './use-shown-run';

/** What one line of the headline holds. */
const LINE_WIDTH = 1100;
const HEADLINE = 'flex shrink-0 items-center gap-3 max-sm:flex-wrap stage:min-h-[74px] stage:gap-5';

function stateText(t: Translator, run: Run | undefined): string {
  if (run?.fetching && !run.view && !run.error) return t('clients.fetching');
  if (!run) return t('lessons.notRun');
  if (run.error) return errorText(t, run.error);
  return run.phase === 'waiting' ? t('lessons.waiting', { place: run.place ?? 1 }) : t('lessons.starting');
}

export function RunHeadline({ run }: { run: Run | undefined }): ReactNode {
  const t = useTranslations();
  const view = run?.error ? null : run?.view;
  const sentence = view ? sentenceOf(t, view, 1) : undefined;
  const [clause] = sentence?.clauses ?? [];
  return (
    <div data-phase={phaseOf(run)} className={HEADLINE}>
      <div className="flex stage:[zoom:1.8]">
        <VerdictBadge run={run} sentence={sentence} size="medium" />
      </div>
      {view && sentence && clause ? (
        <h2
          aria-live={view.settled ? 'polite' : 'off'}
          className="min-w-0 flex-1 tabular-nums tracking-tight"
        >
          <span className="block text-muted stage:text-[24px]/[30px]">
            {sentence.lead}
            {!view.settled && ` · ${t('verdict.provisional')}`}
          </span>
          <span
            className={clsx(
              'block font-semibold text-[19px]/[1.2] first-letter:uppercase',
              textWidth(clause.text, 36) > LINE_WIDTH
                ? 'stage:text-[28px]/[34px]'
                : 'stage:text-[36px]/[44px]',
              clause.tone !== 'undecided' && OUTCOMES[clause.tone].text,
            )}
          >
            {clause.text}
            {sentence.more && (
              <span className="font-normal text-[0.66em] text-muted stage:ml-2 stage:inline-block">
                {' '}
                {sentence.more}
              </span>
            )}
          </span>
        </h2>
      ) : (
        <h2
          aria-live="polite"
          className="min-w-0 flex-1 font-semibold text-[17px]/[1.25] stage:text-[28px]/[1.2]"
        >
          {stateText(t, run)}
        </h2>
      )}
      <FoldedWait ms={run?.foldedWaitMs} className="ml-auto text-label stage:text-[20px]" />
    </div>
  );
}

function PauseHeadline({ fault }: { fault: Fault }): ReactNode {
  const t = useTranslations();
  return (
    <div data-phase="paused" className={HEADLINE}>
      <div className="flex stage:[zoom:1.8]">
        <Badge icon={Pause} size="medium" />
      </div>
      <h2 aria-live="polite" className="min-w-0 flex-1 tracking-tight">
        <span className="block text-muted stage:text-[24px]/[30px]">{t('lessons.paused')}</span>
        <span className="block font-semibold text-[19px]/[1.2] stage:text-[36px]/[44px]">
          {faultLabel(t, fault)}
        </span>
      </h2>
    </div>
  );
}

export function RunSlide({ run, step }: { run: ShownRun | undefined; step?: Step }): ReactNode {
  const picture = step?.picture === 'group' ? 'group' : livePictureOf(step?.scenario ?? run?.view?.scenario);
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 stage:-mb-2.5">
      {run?.pausedAt ? <PauseHeadline fault={run.pausedAt} /> : <RunHeadline run={run} />}
      {run?.result && (
        <div className="text-body empty:hidden stage:[zoom:1.5]">
          <Warnings warnings={run.result.warnings} scenario={run.result.scenario} />
          <SessionsEnded result={run.result} />
        </div>
      )}
      <RunPicture run={run} picture={picture} message={step?.message ?? null} />
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-x-6 gap-y-1 [&>dl]:shrink">
        <Answers verdict={run?.result?.verdict} layout="line" />
        <LedgerSum view={run?.view} className="text-body stage:text-[20px]" />
      </div>
    </div>
  );
}
