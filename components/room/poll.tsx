import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { Voting } from '@/components/lessons/ballot';
import { useWords } from '@/components/lessons/texts';
import type { Translator } from '@/lib/i18n';
import { BELIEFS, type Belief, POLL_OPTIONS, rightAnswerTo } from '@/lib/lessons/poll';
import { pollKey } from '@/lib/lessons/position';
import { DONT_KNOW } from '@/lib/lessons/types';
import type { Totals } from '@/lib/rooms/views';

const OPTIONS = [...POLL_OPTIONS, DONT_KNOW];

export function pollOptionText(t: Translator, option: string): string {
  return option === 'yes' || option === 'no' ? t(`room.poll.${option}`) : t('lessons.dontKnow');
}

function Options({ label, chosen, onChoose, totals }: Voting & { label: string }): ReactNode {
  const t = useTranslations();
  return (
    <fieldset aria-label={label} className="flex shrink-0 gap-2">
      {OPTIONS.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={chosen === option}
          aria-disabled={!onChoose}
          tabIndex={onChoose ? 0 : -1}
          onClick={() => onChoose?.(option)}
          className="min-h-11 flex-auto rounded-[9px] border px-2 font-medium aria-pressed:border-ink aria-pressed:bg-ink aria-pressed:text-card stage:min-h-[52px] stage:px-4"
        >
          {pollOptionText(t, option)}
          {totals && <b className="ml-2 font-bold tabular-nums">{totals[option] ?? 0}</b>}
        </button>
      ))}
    </fieldset>
  );
}

function RightShare({
  when,
  totals = {},
  right,
}: {
  when: 'before' | 'after';
  totals?: Totals;
  right: string;
}): ReactNode {
  const t = useTranslations('room.poll');
  const format = useFormatter();
  const all = Object.values(totals).reduce((sum, count) => sum + count, 0);
  const share = (totals[right] ?? 0) / (all || 1);
  return (
    <p data-share={when} className="col-span-3 grid grid-cols-subgrid items-center">
      <span className="text-muted">{t(when)}</span>
      <span aria-hidden className="h-4 overflow-hidden rounded-cell bg-sunken stage:h-5">
        <span
          className={clsx('block h-full rounded-cell', when === 'after' ? 'bg-ink' : 'bg-strong')}
          style={{ width: `${100 * share}%` }}
        />
      </span>
      <span className="text-right font-semibold tabular-nums">
        {all > 0 ? format.number(share, { style: 'percent' }) : '–'}
      </span>
    </p>
  );
}

function Comparison({
  belief,
  before,
  after,
}: {
  belief: Belief;
  before?: Totals;
  after?: Totals;
}): ReactNode {
  const t = useTranslations('room.poll');
  const right = rightAnswerTo(belief);
  return (
    <>
      <p className="shrink-0 font-bold stage:w-[160px] stage:text-[24px]">{t(right)}</p>
      <div className="grid shrink-0 grid-cols-[auto_1fr_3.2em] gap-x-3 stage:w-[380px]">
        <RightShare when="before" totals={before} right={right} />
        <RightShare when="after" totals={after} right={right} />
      </div>
    </>
  );
}

export function PollSlide({
  kind,
  votingOn,
}: {
  kind: 'opening' | 'closing';
  votingOn(key: string): Voting;
}): ReactNode {
  const t = useTranslations('room');
  const words = useWords();
  const compared = kind === 'closing' && votingOn(pollKey(kind, 0)).totals !== undefined;
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-2.5">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h2 className="font-semibold text-[20px]/[1.25] tracking-tight stage:text-[32px]/[44px]">
          {t(compared ? 'poll.compared' : `item.${kind}.text`)}
        </h2>
        {compared && <p className="text-muted stage:pr-6">{t('poll.rightShare')}</p>}
      </div>
      {BELIEFS.map((belief, index) => {
        const statement = words(belief.statement);
        const voting = votingOn(pollKey(kind, index));
        return (
          <div
            key={belief.lesson}
            className="flex flex-col gap-2 rounded-card border bg-card p-3 stage:max-h-24 stage:min-h-0 stage:flex-1 stage:flex-row stage:items-center stage:gap-6 stage:px-6 stage:py-0"
          >
            <p className="flex-1 font-medium text-[16px]/[1.3] stage:text-[24px]/[30px]">{statement}</p>
            {compared ? (
              <Comparison
                belief={belief}
                before={votingOn(pollKey('opening', index)).totals}
                after={voting.totals}
              />
            ) : (
              <Options label={statement} {...voting} />
            )}
          </div>
        );
      })}
    </div>
  );
}
