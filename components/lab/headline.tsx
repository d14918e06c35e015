import { clsx } from 'clsx';
import { Fragment, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Run } from '@/components/run/run-follower';
import { errorText } from '@/components/run/server-notice';
import { OUTCOMES } from '@/components/ui/outcome';
import { Tooltip } from '@/components/ui/tooltip';
import { CounterRow } from '@/components/verdict/counters';
import { VerdictBadge } from '@/components/verdict/verdict-badge';
import { isOwnClient } from '@/lib/events/types';
import { moneyOf, type Translator } from '@/lib/i18n';
import type { Finding } from '@/lib/verdict/findings';
import { cleanText, findingText, moneyText } from '@/lib/verdict/wording';
import type { RunView } from '@/lib/view/run-view';
import { RunAgain } from './result-bar';

const COUNTERS = [
  'sent',
  'acknowledged',
  'retries',
  'duplicated',
  'deduplicated',
  'lost',
  'failed',
  'writtenDespiteError',
  'reordered',
] as const;
const FINDINGS_TOLD = 2;
/** About what fits on one line in the verdict's full size. */
const LONG_SENTENCE = 72;
const LARGE = 'font-semibold @min-[1080px]:text-verdict text-[21px]/[28px] tracking-tight';

function Sentence({ view, findings }: { view: RunView; findings: Finding[] }): ReactNode {
  const t = useTranslations();
  const counters = view.judge.counters();
  const lead = t('verdict.lead', { sent: counters.sent, copies: counters.copies });
  const told = findings.slice(0, FINDINGS_TOLD).map((finding) => {
    const money = !isOwnClient(view.environment) && moneyText(t, finding);
    return {
      text: findingText(t, finding, counters) + (money ? ` (${money})` : ''),
      color: OUTCOMES[finding.list].text,
    };
  });
  if (told.length === 0)
    told.push({ text: cleanText(t, view), color: view.settled ? 'text-stored' : 'text-muted' });
  const untold = findings.length - told.length;
  const length = told.reduce((sum, { text }) => sum + text.length, lead.length);
  return (
    <h1
      aria-live={view.settled ? 'polite' : 'off'}
      className={clsx(
        'tabular-nums',
        length > LONG_SENTENCE ? 'font-semibold text-title tracking-tight' : LARGE,
      )}
    >
      {lead}:{' '}
      {told.map(({ text, color }, index) => (
        <Fragment key={text}>
          {index > 0 && ', '}
          <span className={color}>{text}</span>
        </Fragment>
      ))}
      {untold > 0 && ` ${t('verdict.more', { count: untold })}`}
    </h1>
  );
}

function stateTexts(t: Translator, run: Run | undefined): [title: string, text: string] {
  if (!run) return [t('common.question'), t('lab.intro', { money: moneyOf(t, 1) })];
  if (run.error) return [t('lab.notJudged'), errorText(t, run.error)];
  if (run.phase === 'waiting')
    return [t('lab.phase.waiting', { place: run.place ?? 1 }), t('lab.phase.waitingWhy')];
  return [t('lab.phase.starting'), t('lab.phase.startingWhy')];
}

export function Headline({ run, findings }: { run: Run | undefined; findings: Finding[] }): ReactNode {
  const t = useTranslations();
  const view = run?.error ? null : run?.view;
  const counters = view?.judge.counters();
  const [title, text] = stateTexts(t, run);
  return (
    <section data-phase={run?.phase ?? 'empty'} className="flex min-h-[58px] shrink-0 items-center gap-4">
      <VerdictBadge run={run} findings={findings} size="large" />
      {view && counters ? (
        <div className="min-w-0 flex-1">
          <div className="flex min-h-[30px] items-center justify-between gap-x-3 @max-xl:flex-wrap">
            <Sentence view={view} findings={findings} />
            {run?.result && !isOwnClient(view.environment) && <RunAgain scenario={run.result.scenario} />}
            {!view.settled && (
              <Tooltip text={t('verdict.provisionalWhy')}>
                <button
                  type="button"
                  className="flex h-6 shrink-0 items-center gap-1.5 rounded-full border border-strong border-dashed px-2.5 font-medium text-label"
                >
                  <span className="size-1.5 rounded-full bg-ink" />
                  {t('verdict.provisional')}
                </button>
              </Tooltip>
            )}
          </div>
          <CounterRow
            counters={counters}
            names={counters.aborted > 0 ? [...COUNTERS, 'aborted'] : [...COUNTERS]}
            className="mt-0.5"
          />
        </div>
      ) : (
        <div role={run?.error ? 'alert' : undefined} className="min-w-0 flex-1">
          <h1 className={LARGE}>{title}</h1>
          <p className="mt-1 text-muted">{text}</p>
        </div>
      )}
    </section>
  );
}
