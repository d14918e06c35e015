import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultDetails, faultLabel } from '@/components/faults/fault-kinds';
import type { Translator } from '@/lib/i18n';
import { changedSettings, sameFaults } from '@/lib/lessons/differences';
import type { Lesson, Step } from '@/lib/lessons/types';
import type { Scenario } from '@/lib/scenario/types';
import { settingName, settingText } from './setup';
import { useWords } from './texts';

/** More rows than these do not fit a slide. */
const MOST_ROWS = 5;

export function faultsText(t: Translator, { faults }: Scenario): string {
  const named = faults.map(
    (fault) => faultLabel(t, fault) + (faultDetails(fault) && ` (${faultDetails(fault)})`),
  );
  return named.join(' · ') || t('lessons.noFault');
}

function Row({
  name,
  before,
  after,
  className,
}: Record<'name' | 'before' | 'after' | 'className', string>): ReactNode {
  return (
    <li
      className={`grid items-center gap-x-5 gap-y-1 rounded-card border bg-card px-4 py-3 stage:max-h-[104px] stage:flex-1 stage:grid-cols-[auto_minmax(0,1fr)] stage:px-7 stage:py-0 ${className}`}
    >
      <span className="font-semibold">{name}</span>
      <span className="flex items-center gap-[0.6em] stage:justify-end">
        <span className="text-muted stage:line-clamp-2">{before}</span>
        <ArrowRight aria-label="→" className="size-[1em] shrink-0" />
        <span className="rounded-control bg-ink px-[0.45em] py-[0.15em] font-semibold text-card">
          {after}
        </span>
      </span>
    </li>
  );
}

export function ChangeSlide({ lesson, step }: { lesson: Lesson; step: Step }): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const next = lesson.steps[lesson.steps.indexOf(step) + 1]?.scenario;
  if (!next) {
    return (
      <div className="my-auto stage:max-w-[1100px]">
        <p className="text-muted stage:text-[28px]">{t('lessons.takeaway')}</p>
        <h2 className="mt-2 font-semibold text-[21px]/[1.3] tracking-tight stage:mt-4 stage:text-[44px]/[56px]">
          {words(lesson.takeaway ?? lesson.title)}
        </h2>
      </div>
    );
  }
  const { scenario } = step;
  const paths = changedSettings(scenario, next);
  const untold = paths.length - MOST_ROWS;
  return (
    <div className="flex min-h-0 flex-1 flex-col justify-center gap-3 stage:gap-4">
      <h2 className="font-semibold text-[22px] tracking-tight stage:text-[44px]/[52px]">
        {t('lessons.changed')}
      </h2>
      <ul className="contents">
        {paths.slice(0, MOST_ROWS).map((path) => (
          <Row
            key={path}
            name={settingName(path)}
            before={settingText(t, scenario, path)}
            after={settingText(t, next, path)}
            className="font-mono stage:text-[32px]"
          />
        ))}
        {!sameFaults(scenario, next) && (
          <Row
            name={t('lessons.fault')}
            before={faultsText(t, scenario)}
            after={faultsText(t, next)}
            className="stage:text-[24px]/[1.2]"
          />
        )}
      </ul>
      <p className="text-muted stage:text-[24px]">
        {untold > 0 ? t('verdict.more', { count: untold }) : t('lessons.unchanged')}
      </p>
    </div>
  );
}
