import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { settingText } from '@/components/panels/lessons/scenario-texts';
import { Breakable } from '@/components/ui/breakable';
import { Card } from '@/components/ui/card';
import { settingName } from '@/lib/features/lessons/differences';
import { freshSettings, tellingSettings } from '@/lib/features/lessons/telling-settings';
import type { Lesson, Step } from '@/lib/features/lessons/types';
import { FaultSketch } from './fault-sketch';

export function Setup({ lesson, step }: { lesson: Lesson; step: Step }): ReactNode {
  const t = useTranslations();
  const fresh = freshSettings(lesson, step);
  return (
    <Card
      aria-label={t('lessons.setup')}
      className="flex min-h-0 flex-col gap-2.5 p-4 not-first:flex-1 stage:px-3.5 stage:py-3"
    >
      <div className="mx-auto flex min-h-0 w-full max-w-[374px] flex-auto">
        <FaultSketch scenario={step.scenario} message={step.message} />
      </div>
      <dl className="border-t pt-2.5 font-mono text-[14px] stage:text-[18px]/[27px]">
        {tellingSettings(lesson, step).map((path) => (
          <div
            key={path}
            className={clsx(
              'flex items-end justify-between gap-3 px-1.5',
              fresh.includes(path) && 'rounded-cell bg-sunken font-bold',
            )}
          >
            <dt className={clsx(!fresh.includes(path) && 'text-muted')}>
              <Breakable>{settingName(path)}</Breakable>
            </dt>
            <dd className="max-w-[60%] shrink-0 truncate font-semibold">
              {settingText(t, step.scenario, path)}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
