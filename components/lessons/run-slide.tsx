import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { textWidth } from '@/components/marks/text-width';
import type { Run } from '@/components/run/run-follower';
import { errorText } from '@/components/run/server-notice';
import { OUTCOMES } from '@/components/ui/outcome';
import { Answer, VERDICT_PARTS } from '@/components/verdict/answers';
import { VerdictBadge } from '@/components/verdict/verdict-badge';
import { Warnings } from '@/components/verdict/warnings';
import type { Translator } from '@/lib/i18n';
import { findingsOf } from '@/lib/verdict/findings';
import { cleanText, findingText, moneyText } from '@/lib/verdict/wording';
import { RunPicture } from './run-picture';

/** What one line of the headline holds. */
const LINE_WIDTH = 1100;

function stateText(t: Translator, run: Run | undefined): string {
  if (!run) return t('lessons.notRun');
  if (run.error) return errorText(t, run.error);
  return run.phase === 'waiting' ? t('lessons.waiting', { place: run.place ?? 1 }) : t('lessons.starting');
}

export function RunHeadline({ run }: { run: Run | undefined }): ReactNode {
  const t = useTranslations();
  const view = run?.error ? null : run?.view;
  const findings = view ? findingsOf(view) : [];
  const [first] = findings;
  const counters = view?.judge.counters();
  const money = first && moneyText(t, first);
  const finding = view && counters && (first ? findingText(t, first, counters) : cleanText(t, view));
  const headline = money ? `${finding} (${money})` : (finding ?? '');
  return (
    <div
      data-phase={run?.phase ?? 'empty'}
      className="flex shrink-0 items-center gap-3 stage:min-h-[74px] stage:gap-5"
    >
      <div className="flex stage:[zoom:1.8]">
        <VerdictBadge run={run} findings={findings} size="medium" />
      </div>
      {view && counters ? (
        <h2 aria-live={view.settled ? 'polite' : 'off'} className="min-w-0 tabular-nums tracking-tight">
          <span className="block text-muted stage:text-[24px]/[30px]">
            {t('verdict.lead', { sent: counters.sent, copies: counters.copies })}
            {!view.settled && ` · ${t('verdict.provisional')}`}
          </span>
          <span
            className={clsx(
              'block font-semibold text-[19px]/[1.2] first-letter:uppercase',
              textWidth(headline, 36) > LINE_WIDTH ? 'stage:text-[28px]/[34px]' : 'stage:text-[36px]/[44px]',
              first ? OUTCOMES[first.list].text : view.settled && 'text-stored',
            )}
          >
            {headline}
            {findings.length > 1 && (
              <span className="font-normal text-[0.66em] text-muted stage:ml-2 stage:inline-block">
                {' '}
                {t('verdict.more', { count: findings.length - 1 })}
              </span>
            )}
          </span>
        </h2>
      ) : (
        <h2 aria-live="polite" className="font-semibold text-[17px]/[1.25] stage:text-[28px]/[1.2]">
          {stateText(t, run)}
        </h2>
      )}
    </div>
  );
}

function Answers({ run }: { run: Run | undefined }): ReactNode {
  const t = useTranslations('verdict.part');
  const verdict = run?.result?.verdict;
  return (
    <dl className="flex shrink-0 flex-wrap gap-x-7 gap-y-1 text-body stage:min-h-5 stage:[zoom:1.4]">
      {VERDICT_PARTS.map(
        (part) =>
          verdict?.[part] && (
            <div key={part} className="flex gap-2">
              <dt className="text-muted">{t(part)}</dt>
              <dd>
                <Answer verdict={verdict} part={part} />
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function RunSlide({ run, message }: { run: Run | undefined; message: number | null }): ReactNode {
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 stage:-mb-2.5">
      <RunHeadline run={run} />
      {run?.result && (
        <div className="text-body empty:hidden stage:[zoom:1.5]">
          <Warnings warnings={run.result.warnings} scenario={run.result.scenario} />
        </div>
      )}
      <RunPicture run={run} picture="flow" message={message} />
      <Answers run={run} />
    </div>
  );
}
