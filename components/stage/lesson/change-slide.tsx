import { clsx } from 'clsx';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultsText, settingText } from '@/components/panels/lessons/scenario-texts';
import { useWords } from '@/components/panels/lessons/use-words';
import { Breakable } from '@/components/ui/breakable';
import type { Scenario } from '@/lib/core/scenario/types';
import { chosenChanges, sameFaults, settingName, whatFollows } from '@/lib/features/lessons/differences';
import type { Lesson, Step } from '@/lib/features/lessons/types';
import type { Translator } from '@/lib/i18n';

/** More rows than these do not fit a slide. */
const MOST_ROWS = 4;
const EYEBROW = 'text-muted stage:text-[28px]';

interface Difference {
  name: string;
  isSetting: boolean;
  before: string;
  after: string;
}

function differencesOf(t: Translator, before: Scenario, after: Scenario): Difference[] {
  const settings = chosenChanges(before, after).map((path) => ({
    name: settingName(path),
    isSetting: true,
    before: settingText(t, before, path),
    after: settingText(t, after, path),
  }));
  if (before.client !== after.client)
    settings.unshift({ name: 'client', isSetting: true, before: before.client, after: after.client });
  if (sameFaults(before, after)) return settings;
  const faults = { before: faultsText(t, before), after: faultsText(t, after) };
  return [{ name: t('lessons.fault'), isSetting: false, ...faults }, ...settings];
}

function OneChange({ name, isSetting, before, after, lead }: Difference & { lead: string }): ReactNode {
  const t = useTranslations('lessons');
  const type = isSetting
    ? 'font-mono text-[20px]/[1.3] stage:text-[52px]/[1.25]'
    : 'text-[17px]/[1.3] stage:text-[32px]/[1.25]';
  return (
    <>
      <h2 className={EYEBROW}>{t('changed')}</h2>
      <div className="flex flex-col gap-3 rounded-card border bg-card p-4 stage:gap-6 stage:p-10">
        <p className={clsx('font-semibold', type)}>
          <Breakable>{name}</Breakable>
        </p>
        <p className={clsx('flex items-center gap-[0.5em]', !isSetting && 'max-sm:flex-wrap', type)}>
          <span className="min-w-0 break-words text-muted">{before}</span>
          <ArrowRight aria-label="→" className="size-[1em] shrink-0" />
          <span className="min-w-0 break-words rounded-[0.22em] bg-ink px-[0.4em] py-[0.12em] font-semibold text-card">
            {after}
          </span>
        </p>
        <p className="border-t pt-3 stage:pt-6 stage:text-[28px]/[36px]">{lead}</p>
      </div>
      <p className="text-muted stage:text-[24px]">{t('unchanged')}</p>
    </>
  );
}

function NewSetup({ lead, differences }: { lead: string; differences: Difference[] }): ReactNode {
  const t = useTranslations();
  const untold = differences.length - MOST_ROWS;
  return (
    <>
      <p className={EYEBROW}>{t('lessons.anew')}</p>
      <h2 className="font-semibold text-[21px]/[1.3] tracking-tight stage:text-[36px]/[44px]">{lead}</h2>
      <dl className="divide-y rounded-card border bg-card px-4 empty:hidden stage:px-7 stage:text-[22px]/[28px]">
        {differences.slice(0, MOST_ROWS).map(({ name, isSetting, after }) => (
          <div key={name} className={clsx('flex justify-between gap-8 py-3', isSetting && 'font-mono')}>
            <dt className="text-muted">
              <Breakable>{name}</Breakable>
            </dt>
            <dd className="text-right font-semibold stage:line-clamp-2">{after}</dd>
          </div>
        ))}
      </dl>
      {untold > 0 && <p className="text-muted">{t('lessons.moreChanges', { count: untold })}</p>}
    </>
  );
}

/** What comes after a step: one change, another experiment, or the lesson's takeaway. */
export function ChangeSlide({ lesson, step }: { lesson: Lesson; step: Step }): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const index = lesson.steps.indexOf(step);
  const next = lesson.steps[index + 1];
  const differences = next ? differencesOf(t, step.scenario, next.scenario) : [];
  const follows = whatFollows(lesson, index);
  return (
    <div className="my-auto flex flex-col gap-3 stage:gap-4">
      {follows === 'change' && differences[0] && <OneChange {...differences[0]} lead={words(next?.lead)} />}
      {follows === 'anew' && <NewSetup lead={words(next?.lead)} differences={differences} />}
      {follows === 'takeaway' && (
        <>
          <p className={EYEBROW}>{t('lessons.phase.takeaway')}</p>
          <h2 className="font-semibold text-[21px]/[1.3] tracking-tight stage:max-w-[1100px] stage:text-[44px]/[56px]">
            {words(lesson.takeaway ?? lesson.title)}
          </h2>
        </>
      )}
    </div>
  );
}
