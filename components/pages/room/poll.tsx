import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useWords } from '@/components/panels/lessons/use-words';
import { OptionButton, shareOf, type Voting } from '@/components/stage/lesson/ballot';
import { Meter } from '@/components/ui/meter';
import type { PollItem } from '@/lib/features/lessons/agenda';
import { beliefsOf, POLL_OPTIONS, rightAnswerTo } from '@/lib/features/lessons/poll';
import { pollKey } from '@/lib/features/lessons/position';
import { DONT_KNOW } from '@/lib/features/lessons/types';
import type { Totals } from '@/lib/features/rooms/views';
import type { Translator } from '@/lib/i18n';

const OPTIONS = [...POLL_OPTIONS, DONT_KNOW];

export function pollOptionText(t: Translator, option: string): string {
  return option === 'yes' || option === 'no' ? t(`room.poll.${option}`) : t('lessons.dontKnow');
}

function Options({ label, voting }: { label: string; voting: Voting }): ReactNode {
  const t = useTranslations();
  return (
    <fieldset aria-label={label} className="flex shrink-0 gap-2">
      {OPTIONS.map((option) => (
        <OptionButton
          key={option}
          voting={voting}
          option={option}
          className="min-h-11 flex-auto rounded-[9px] border px-2 font-medium aria-pressed:border-ink aria-pressed:bg-ink aria-pressed:text-card stage:min-h-[52px] stage:px-4"
        >
          {pollOptionText(t, option)}
          {voting.totals && <b className="ml-2 font-bold tabular-nums">{voting.totals[option] ?? 0}</b>}
        </OptionButton>
      ))}
    </fieldset>
  );
}

interface RightShareProps {
  when: 'before' | 'after';
  totals?: Totals;
  right: string;
}

function RightShare({ when, totals = {}, right }: RightShareProps): ReactNode {
  const t = useTranslations('room.poll');
  const format = useFormatter();
  const share = shareOf(totals, right);
  return (
    <p data-share={when} className="col-span-3 grid grid-cols-subgrid items-center">
      <span className="text-muted">{t(when)}</span>
      <Meter
        share={share ?? 0}
        className={clsx('h-4 rounded-cell stage:h-5', when === 'before' && '*:bg-strong')}
      />
      <span className="text-right font-semibold tabular-nums">
        {share === undefined ? '–' : format.number(share, { style: 'percent' })}
      </span>
    </p>
  );
}

interface PollSlideProps {
  item: PollItem;
  votingOn(key: string): Voting;
}

export function PollSlide({ item, votingOn }: PollSlideProps): ReactNode {
  const { kind, id } = item;
  const t = useTranslations('room');
  const words = useWords();
  const compared = kind === 'closing' && votingOn(pollKey(item, 0)).totals !== undefined;
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-2.5">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h2 className="font-semibold text-[20px]/[1.25] tracking-tight stage:text-[32px]/[44px]">
          {t(compared ? 'poll.compared' : `item.${kind}.text`)}
        </h2>
        {compared && <p className="text-muted stage:pr-6">{t('poll.rightShare')}</p>}
      </div>
      {beliefsOf(id).map((belief, index) => {
        const statement = words(belief.statement);
        const voting = votingOn(pollKey(item, index));
        const right = rightAnswerTo(belief);
        return (
          <div
            key={belief.lesson}
            className="flex flex-col gap-2 rounded-card border bg-card p-3 stage:max-h-24 stage:min-h-0 stage:flex-1 stage:flex-row stage:items-center stage:gap-6 stage:px-6 stage:py-0"
          >
            <p className="flex-1 font-medium text-[16px]/[1.3] stage:text-[24px]/[30px]">{statement}</p>
            {compared ? (
              <>
                <p className="shrink-0 font-bold stage:w-[160px] stage:text-[24px]">{t(`poll.${right}`)}</p>
                <div className="grid shrink-0 grid-cols-[auto_1fr_3.2em] gap-x-3 stage:w-[380px]">
                  <RightShare
                    when="before"
                    totals={votingOn(pollKey({ kind: 'opening', id }, index)).totals}
                    right={right}
                  />
                  <RightShare when="after" totals={voting.totals} right={right} />
                </div>
              </>
            ) : (
              <Options label={statement} voting={voting} />
            )}
          </div>
        );
      })}
    </div>
  );
}
