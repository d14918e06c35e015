import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { changedSettings, chosenChanges, SETTING_PATHS, type SettingPath, valueAt } from './differences';
import type { Lesson, Step } from './types';

const OF_PRODUCER: SettingPath[] = ['producer/acks', 'producer/retries', 'producer/enable.idempotence'];
const OF_GROUP: SettingPath[] = ['consumer/commit', 'consumer/members', 'consumer/deduplicate'];
const PACE: SettingPath[] = ['application/messages', 'application/intervalMs', 'network/latencyMs'];
const SHOWN = 3;

/** The settings that differ from the step before. */
export function freshSettings({ steps }: Lesson, step: Step): SettingPath[] {
  const before = steps[steps.indexOf(step) - 1];
  return before ? chosenChanges(before.scenario, step.scenario) : [];
}

/** What has just changed comes first, then what the lesson varies elsewhere, then what is unusual. */
export function tellingSettings(lesson: Lesson, step: Step): SettingPath[] {
  const { steps, settings } = lesson;
  if (settings.length > 0) return settings.flatMap((name) => SETTING_PATHS.get(name) ?? []);
  const { scenario } = step;
  const usual = isAboutGroup(scenario) ? OF_GROUP : OF_PRODUCER;
  const plain = { ...DEFAULT_SCENARIO, consumer: scenario.consumer && DEFAULT_CONSUMER };
  const varied = steps.flatMap((other) => changedSettings(scenario, other.scenario));
  const ranked = [
    ...freshSettings(lesson, step),
    ...varied,
    ...changedSettings(plain, scenario),
    ...usual,
  ].filter((path) => !PACE.includes(path) && valueAt(scenario, path) !== undefined);
  const order = (path: SettingPath): number => (usual.includes(path) ? usual.indexOf(path) : usual.length);
  return [...new Set(ranked)].slice(0, SHOWN).sort((a, b) => order(a) - order(b));
}
