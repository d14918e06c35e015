import { clsx } from 'clsx';
import { Fragment, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { errorText } from '@/components/panels/shell/server-notice';
import { type CounterName, CounterRow, countOf } from '@/components/panels/verdict/counters';
import { LedgerSum } from '@/components/panels/verdict/ledger-sum';
import { VerdictBadge } from '@/components/panels/verdict/verdict-badge';
import { phaseOf, type Run } from '@/components/state/run';
import { OUTCOMES } from '@/components/ui/outcome';
import { Tooltip } from '@/components/ui/tooltip';
import { isOwnClient } from '@/lib/core/events/types';
import type { Counters } from '@/lib/core/judge/types';
import type { RunView } from '@/lib/core/view/run-view';
import { type Sentence, sentenceOf } from '@/lib/explain/wording/sentence';
import { moneyOf, type Translator } from '@/lib/i18n';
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
const LEDGER_COUNTERS = ['bookedTwice', 'neverBooked', 'deadLettered'] as const;
const GROUP_COUNTERS = ['sent', 'acknowledged', 'bookedTwice', 'neverBooked'] as const;
const FINDINGS_TOLD = 2;
/** About what fits on one line in the verdict's full size. */
const LONG_SENTENCE = 72;
const LARGE = 'font-semibold @min-[1080px]:text-verdict text-[21px]/[28px] tracking-tight';

/** Any other shows once it has counted something. */
function countersShown({ judge }: RunView, counters: Counters, isOfGroup: boolean): CounterName[] {
  const service = judge.ownClient?.service;
  // A service's second write need not be a retry, the acks of its input are acklab's own,
  // and without --booked a zero would claim what nobody saw.
  const hidden: readonly CounterName[] = [
    ...(service ? (['retries'] as const) : []),
    ...(service?.input ? (['acknowledged'] as const) : []),
    ...(service && !service.ledger ? LEDGER_COUNTERS : []),
  ];
  const always: readonly CounterName[] = isOfGroup ? GROUP_COUNTERS : COUNTERS;
  const all: CounterName[] = [...COUNTERS, 'aborted', ...(isOfGroup || service ? LEDGER_COUNTERS : [])];
  return all.filter(
    (name) => !hidden.includes(name) && (always.includes(name) || countOf(counters, name) > 0),
  );
}

interface HeadingProps {
  view: RunView;
  sentence: Sentence;
}

function Heading({ view, sentence: { lead, clauses, more } }: HeadingProps): ReactNode {
  const length = clauses.reduce((sum, { text }) => sum + text.length, lead.length);
  return (
    <h1
      aria-live={view.settled ? 'polite' : 'off'}
      className={clsx(
        'tabular-nums',
        length > LONG_SENTENCE ? 'font-semibold text-title tracking-tight' : LARGE,
      )}
    >
      {lead}:{' '}
      {clauses.map(({ text, tone }, index) => (
        <Fragment key={text}>
          {index > 0 && ', '}
          <span className={OUTCOMES[tone].text}>{text}</span>
        </Fragment>
      ))}
      {more && ` ${more}`}
    </h1>
  );
}

function stateTexts(t: Translator, run: Run | undefined): [title: string, text: string] {
  if (!run) return [t('common.question'), t('lab.intro', { money: moneyOf(t, 1) })];
  if (run.error) return [t('lab.notJudged'), errorText(t, run.error)];
  if (run.phase === 'waiting')
    return [t('lab.phase.waiting', { place: run.place ?? 1 }), t('lab.phase.waitingWhy')];
  if (run.fetching) return [t('clients.fetching'), run.fetching];
  return [t('lab.phase.starting'), t('lab.phase.startingWhy')];
}

export function Headline({ run, isOfGroup }: { run: Run | undefined; isOfGroup: boolean }): ReactNode {
  const t = useTranslations();
  const view = run?.error ? null : run?.view;
  const counters = view?.judge.counters();
  const sentence = view ? sentenceOf(t, view, FINDINGS_TOLD) : undefined;
  const [title, text] = stateTexts(t, run);
  return (
    <section data-phase={phaseOf(run)} className="flex min-h-[58px] shrink-0 items-center gap-4">
      <VerdictBadge run={run} sentence={sentence} size="large" />
      {view && counters && sentence ? (
        <div className="min-w-0 flex-1">
          <div className="flex min-h-[30px] items-center justify-between gap-x-3 @max-xl:flex-wrap">
            <Heading view={view} sentence={sentence} />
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
          <div className="mt-0.5 flex flex-wrap items-center justify-between gap-x-4">
            <CounterRow counters={counters} names={countersShown(view, counters, isOfGroup)} />
            <LedgerSum view={view} />
          </div>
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
