import { clsx } from 'clsx';
import { Fragment, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { whatFollows } from '@/lib/features/lessons/differences';
import { PHASES, type Position } from '@/lib/features/lessons/position';
import type { Lesson } from '@/lib/features/lessons/types';

interface RhythmProps {
  lesson: Lesson;
  position: Position;
}

export function Rhythm({ lesson, position: { step, phase } }: RhythmProps): ReactNode {
  const t = useTranslations('lessons.phase');
  return (
    <ol
      aria-label={t('label')}
      className="flex shrink-0 items-center gap-1.5 stage:gap-2.5 stage:text-[18px]"
    >
      {PHASES.map((name, index) => (
        <Fragment key={name}>
          {index > 0 && <li aria-hidden className="h-0.5 w-2 bg-hairline stage:w-5" />}
          <li
            aria-current={name === phase ? 'step' : undefined}
            className="group flex items-center gap-1.5 whitespace-nowrap text-muted aria-[current]:font-bold aria-[current]:text-ink stage:gap-2.5"
          >
            <span className="size-3 rounded-full border-2 border-strong group-aria-[current]:border-ink group-aria-[current]:bg-ink stage:size-[18px]" />
            <span className={clsx(name === phase ? 'max-sm:sr-only' : 'sr-only', 'stage:not-sr-only')}>
              {t(name === 'change' ? whatFollows(lesson, step) : name)}
            </span>
          </li>
        </Fragment>
      ))}
    </ol>
  );
}
