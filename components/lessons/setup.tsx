import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import type { Translator } from '@/lib/i18n';
import {
  changedSettings,
  SETTING_PATHS,
  type SettingPath,
  splitPath,
  valueAt,
} from '@/lib/lessons/differences';
import type { Lesson, Step } from '@/lib/lessons/types';
import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import type { Scenario } from '@/lib/scenario/types';
import { FaultSketch } from './fault-sketch';

const USUAL: SettingPath[] = ['producer/acks', 'producer/retries', 'producer/enable.idempotence'];
const PACE: SettingPath[] = ['application/messages', 'application/intervalMs', 'network/latencyMs'];
const SHOWN = 3;

export function settingText(t: Translator, scenario: Scenario, path: SettingPath): string {
  return String(valueAt(scenario, path) ?? t('common.notSet'));
}

/** A zero-width space lets a long name break at its dots. */
export function settingName(path: SettingPath): string {
  return splitPath(path)[1].replaceAll('.', '\u200b.');
}

/** What has just changed comes first, then what the lesson varies elsewhere, then what is unusual. */
function tellingSettings({ steps, settings }: Lesson, step: Step, fresh: SettingPath[]): SettingPath[] {
  if (settings.length > 0) return settings.flatMap((name) => SETTING_PATHS.get(name) ?? []);
  const { scenario } = step;
  const plain = { ...DEFAULT_SCENARIO, consumer: scenario.consumer && DEFAULT_CONSUMER };
  const varied = steps.flatMap((other) => changedSettings(scenario, other.scenario));
  const ranked = [...fresh, ...varied, ...changedSettings(plain, scenario), ...USUAL].filter(
    (path) => !PACE.includes(path) && valueAt(scenario, path) !== undefined,
  );
  const order = (path: SettingPath): number => (USUAL.includes(path) ? USUAL.indexOf(path) : USUAL.length);
  return [...new Set(ranked)].slice(0, SHOWN).sort((a, b) => order(a) - order(b));
}

export function Setup({ lesson, step }: { lesson: Lesson; step: Step }): ReactNode {
  const t = useTranslations();
  const before = lesson.steps[lesson.steps.indexOf(step) - 1];
  const fresh = before ? changedSettings(before.scenario, step.scenario) : [];
  return (
    <Card
      aria-label={t('lessons.setup')}
      className="flex min-h-0 flex-col gap-2.5 p-4 not-first:flex-1 stage:py-3"
    >
      <div className="mx-auto flex min-h-0 w-full max-w-[372px] flex-auto">
        <FaultSketch fault={step.scenario.faults[0]} message={step.message} />
      </div>
      <dl className="border-t pt-2.5 font-mono text-[14px] stage:text-[18px]/[27px]">
        {tellingSettings(lesson, step, fresh).map((path) => (
          <div
            key={path}
            className={clsx(
              'flex items-end justify-between gap-3 px-1.5',
              fresh.includes(path) && 'rounded-cell bg-sunken font-bold',
            )}
          >
            <dt className={clsx(!fresh.includes(path) && 'text-muted')}>{settingName(path)}</dt>
            <dd className="max-w-[60%] shrink-0 truncate font-semibold">
              {settingText(t, step.scenario, path)}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
