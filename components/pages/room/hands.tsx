import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useWords } from '@/components/panels/lessons/use-words';
import { choicesOf } from '@/components/stage/lesson/ballot';
import { StageButton } from '@/components/stage/stage-button';
import { Popover } from '@/components/ui/popover';
import { beliefsOf, type PollId } from '@/lib/features/lessons/poll';
import type { Question } from '@/lib/features/lessons/position';
import type { Step } from '@/lib/features/lessons/types';
import type { PresenterView } from '@/lib/features/rooms/views';
import { LIMITS } from '@/lib/limits';
import { pollOptionText } from './poll';
import { control } from './presenting';

interface HandsProps {
  view: PresenterView;
  questions: Question[];
  step: Step | undefined;
  poll: PollId;
}

/** For those whose phones cannot reach the laptop. Without a step, the questions are a poll's. */
export function Hands({ view, questions, step, poll }: HandsProps): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const labelOf = (option: string): string | undefined =>
    step ? choicesOf(t, words, step).find(({ is }) => is === option)?.label : pollOptionText(t, option);
  return (
    <Popover
      label={t('room.hands')}
      className="flex flex-col gap-3 text-[18px]/[24px]"
      trigger={<StageButton icon={Hand} aria-label={t('room.hands')} />}
    >
      <p>
        <strong className="font-semibold">{t('room.hands')}.</strong> {t('room.handsHint')}
      </p>
      {questions.map(({ key, options }, index) => (
        <fieldset key={key} className="flex flex-wrap gap-x-5 gap-y-1">
          <legend className="mb-1 text-muted">
            {words(step?.question ?? beliefsOf(poll)[index]?.statement)}
          </legend>
          {options.map((option) => (
            <label key={option} className="flex items-center gap-2">
              {labelOf(option)}
              <input
                type="number"
                min={0}
                max={LIMITS.seats}
                placeholder="0"
                defaultValue={view.hands[key]?.[option]}
                className="h-9 w-[72px] rounded-control border bg-card px-2 text-right font-mono invalid:border-lost"
                onChange={({ target }) =>
                  target.validity.valid &&
                  control({ type: 'hands', key, option, count: Number(target.value) })
                }
              />
            </label>
          ))}
        </fieldset>
      ))}
    </Popover>
  );
}
