import { CLASSIC_KEYS } from '@/lib/core/scenario/consumer-rules';
import { application, consumer, network, producer, topic } from '@/lib/core/scenario/settings';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import type { Lesson } from './types';

export const SECTIONS = ['producer', 'topic', 'application', 'consumer', 'network'] as const;

export type Section = (typeof SECTIONS)[number];

export type SettingPath = {
  [Name in Section]: `${Name}/${string & keyof NonNullable<Scenario[Name]>}`;
}[Section];

type Value = string | number | boolean | null | undefined;

export function splitPath(path: SettingPath): [section: Section, key: string] {
  return path.split('/') as [Section, string];
}

export function valueAt(scenario: Scenario, path: SettingPath): Value {
  const [section, key] = splitPath(path);
  return (scenario[section] as Record<string, Value> | undefined)?.[key];
}

const SCHEMAS = { producer, topic, application, consumer, network };

const PATHS = SECTIONS.flatMap((section) =>
  Object.keys(SCHEMAS[section].shape).map((key) => `${section}/${key}` as SettingPath),
);

/** Its key; with its section in front, if an earlier section has that key too. */
export function settingName(path: SettingPath): string {
  const [section, key] = splitPath(path);
  return PATHS.find((other) => splitPath(other)[1] === key) === path ? key : `${section}.${key}`;
}

export const SETTING_PATHS = new Map(PATHS.map((path) => [settingName(path), path]));

/** The settings in which two scenarios differ. */
export function changedSettings(before: Scenario, after: Scenario): SettingPath[] {
  return PATHS.filter((path) => valueAt(before, path) !== valueAt(after, path));
}

/** The same without those that must come or go with another group protocol. */
export function chosenChanges(before: Scenario, after: Scenario): SettingPath[] {
  const changed = changedSettings(before, after);
  if (![before, after].some((one) => valueAt(one, 'consumer/group.protocol') === 'consumer')) return changed;
  return changed.filter((path) => !CLASSIC_KEYS.some((key) => path === `consumer/${key}`));
}

/** Only a single difference may be called "one thing changed". A plan of faults counts as one. */
export function whatFollows({ steps }: Lesson, index: number): 'change' | 'anew' | 'takeaway' {
  const [before, after] = steps.slice(index).map(({ scenario }) => scenario);
  if (!before || !after) return 'takeaway';
  const others = Number(!sameFaults(before, after)) + Number(before.client !== after.client);
  const differences = chosenChanges(before, after).length + others;
  return differences === 1 ? 'change' : 'anew';
}

/** The same for two faults that differ only in the order of their keys. */
export function faultIdentity(fault: Fault): string {
  return JSON.stringify(Object.entries(fault).sort());
}

export function sameFaults(before: Scenario, after: Scenario): boolean {
  return before.faults.map(faultIdentity).join() === after.faults.map(faultIdentity).join();
}
