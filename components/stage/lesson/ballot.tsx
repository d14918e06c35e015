import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useWords } from '@/components/panels/lessons/use-words';
import { Meter } from '@/components/ui/meter';
import { DONT_KNOW, type Step, type Text } from '@/lib/features/lessons/types';
import type { Totals } from '@/lib/features/rooms/views';
import type { Translator } from '@/lib/i18n';

/** An option with more letters takes room from its bar. */
const WORDY = 30;

export interface Voting {
  chosen?: string;
  /** Absent once the vote is locked, and on a room's projector. */
  onChoose?(option: string): void;
  /** Absent while they are hidden. */
  totals?: Totals;
}

export interface Choice {
  is: string;
  label: string;
}

export function choicesOf(t: Translator, words: (text: Text) => string, step: Step): Choice[] {
  const options = step.options.map(({ is, text }) => ({ is, label: words(text) }));
  return [...options, { is: DONT_KNOW, label: t('lessons.dontKnow') }];
}

export function shareOf(totals: Totals, option: string): number | undefined {
  const all = Object.values(totals).reduce((sum, count) => sum + count, 0);
  return all > 0 ? (totals[option] ?? 0) / all : undefined;
}

interface OptionProps extends ComponentProps<'button'> {
  voting: Voting;
  option: string;
}

export function OptionButton({ voting: { chosen, onChoose }, option, ...rest }: OptionProps): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={chosen === option}
      aria-disabled={!onChoose}
      tabIndex={onChoose ? 0 : -1}
      onClick={() => onChoose?.(option)}
      {...rest}
    />
  );
}

interface BarProps {
  totals: Totals;
  option: string;
  className: string;
}

function Bar({ totals, option, className }: BarProps): ReactNode {
  return (
    <>
      <Meter
        share={shareOf(totals, option) ?? 0}
        className={clsx('rounded-cell *:transition-[width]', className)}
      />
      <span data-total={option} className="min-w-[1.6em] text-right font-semibold tabular-nums">
        {totals[option] ?? 0}
      </span>
    </>
  );
}

export function Ballot({ step, voting }: { step: Step; voting: Voting }): ReactNode {
  const { chosen, onChoose, totals } = voting;
  const t = useTranslations();
  const words = useWords();
  const isWordy = step.options.some(({ text }) => words(text).length > WORDY);
  return (
    <fieldset
      aria-label={words(step.question)}
      className="flex min-w-0 flex-1 flex-col justify-end gap-2.5 stage:gap-3"
    >
      {choicesOf(t, words, step).map(({ is, label }, index) => (
        <OptionButton
          key={is}
          voting={voting}
          option={is}
          className={clsx(
            'group flex min-h-14 items-center gap-3 rounded-card border bg-card px-3 text-left font-semibold text-[17px]/[1.15] aria-pressed:border-ink aria-pressed:ring-1 aria-pressed:ring-ink',
            'stage:max-h-[84px] stage:min-h-min stage:flex-1 stage:py-1 stage:gap-[18px] stage:pr-6 stage:pl-[18px] stage:text-[28px]/[1.1]',
            onChoose && 'hover:border-strong',
          )}
        >
          <span
            aria-hidden
            className="grid size-8 shrink-0 place-items-center rounded-[9px] bg-sunken font-bold text-[0.82em] group-aria-pressed:bg-ink group-aria-pressed:text-card stage:size-[46px]"
          >
            {chosen === is ? <Check className="size-[1.2em]" strokeWidth={3} /> : 'ABCDE'[index]}
          </span>
          <span className="min-w-0 flex-1 break-words">{label}</span>
          {totals && (
            <Bar
              totals={totals}
              option={is}
              className={clsx('h-4 w-1/5 shrink-0 stage:h-7', isWordy ? 'stage:w-[16%]' : 'stage:w-[34%]')}
            />
          )}
        </OptionButton>
      ))}
    </fieldset>
  );
}

/** The totals once more, beside the answer. */
export function Tally({ step, totals, right }: { step: Step; totals: Totals; right?: string }): ReactNode {
  const t = useTranslations();
  const words = useWords();
  return (
    <ul className="grid grid-cols-[minmax(0,auto)_minmax(44px,1fr)_auto] content-center items-center gap-x-3 gap-y-2 rounded-card border bg-card p-4 stage:max-w-[440px] stage:grid-cols-[minmax(0,auto)_96px_auto] stage:gap-y-1 stage:px-5 stage:py-2 stage:text-[19px]">
      {choicesOf(t, words, step).map(({ is, label }) => (
        <li key={is} className={clsx('contents', is === right ? 'font-bold' : 'text-muted')}>
          <span className="wrap-anywhere flex items-center gap-1.5 leading-tight">
            {label}
            {is === right && (
              <Check aria-label={t('lessons.right')} className="size-[1.1em] shrink-0" strokeWidth={3} />
            )}
          </span>
          <Bar totals={totals} option={is} className="h-4" />
        </li>
      ))}
    </ul>
  );
}
