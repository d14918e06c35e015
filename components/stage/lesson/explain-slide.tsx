import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useWords } from '@/components/panels/lessons/use-words';
import { LedgerSum } from '@/components/panels/verdict/ledger-sum';
import type { Run } from '@/components/state/run';
import type { RunView } from '@/lib/core/view/run-view';
import { outcomeOf, type StepOutcome } from '@/lib/features/lessons/outcome';
import { DONT_KNOW, type Step, type Text } from '@/lib/features/lessons/types';
import type { Translator } from '@/lib/i18n';
import { Tally, type Voting } from './ballot';
import { RunPicture } from './run-picture';

const LONG_EXPLANATION = 260;

function sizeOf(explanation: string, besideTotals: boolean): string {
  if (explanation.length > LONG_EXPLANATION) return 'stage:text-[18px]/[24px]';
  return besideTotals ? 'stage:text-[22px]/[28px]' : 'stage:text-[24px]/[32px]';
}

/** The explanation is given only for a run that bears it out. */
export function answerTexts(
  t: Translator,
  words: (text: Text) => string,
  step: Step,
  { right, reading, objection, contradictions }: StepOutcome,
): { answer: string; why: string } {
  if (objection) return { answer: t('lessons.noAnswer'), why: t(`lessons.objection.${objection}`) };
  const details = contradictions.join('; ');
  return {
    answer: right ? words(right.text) : t('lessons.otherReading', { reading }),
    why: details ? t('lessons.contradicted', { details }) : words(step.explanation),
  };
}

export function ExplainSlide({
  step,
  run,
  view,
  chosen,
  totals,
}: Voting & { step: Step; run: Run; view: RunView }): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const outcome = outcomeOf(step, view);
  const { answer, why } = answerTexts(t, words, step, outcome);
  const predicted = chosen === DONT_KNOW ? undefined : step.options.find(({ is }) => is === chosen);
  const wasRight = predicted === outcome.right;
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 stage:-my-1.5">
      <div
        className={clsx('grid shrink-0 gap-x-6 gap-y-3', totals && 'stage:grid-cols-[minmax(0,1fr)_auto]')}
      >
        <div className="min-w-0 break-words">
          <p className="text-muted stage:text-[22px]/[28px]">{words(step.question)}</p>
          <div className="flex flex-wrap items-center gap-x-5 gap-y-1">
            <h2
              data-answer
              className="font-semibold text-[26px]/[1.25] tracking-tight stage:text-[40px]/[48px]"
            >
              {answer}
            </h2>
            {predicted && (
              <p className="flex items-center gap-1.5 rounded-full border border-strong px-3 py-0.5 font-medium stage:text-[18px]">
                {wasRight && <Check aria-hidden className="size-[1em]" strokeWidth={3} />}
                {wasRight
                  ? t('lessons.predicted.right')
                  : t('lessons.predicted.wrong', { option: words(predicted.text) })}
              </p>
            )}
            <LedgerSum view={view} className="sm:ml-auto" />
          </div>
          <p className={clsx('mt-1.5 text-[16px]/[1.45]', sizeOf(why, totals !== undefined))}>{why}</p>
        </div>
        {totals && <Tally step={step} totals={totals} right={outcome.right?.is} />}
      </div>
      <RunPicture run={run} picture={step.picture} message={step.message} />
    </div>
  );
}
