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

/** By the setting's own name, which no two sections share. */
export const SETTING_PATHS = new Map(
  SECTIONS.flatMap((section) =>
    Object.keys(SCHEMAS[section].shape).map((key) => [key, `${section}/${key}` as SettingPath]),
  ),
);

/** The settings in which two scenarios differ. */
export function changedSettings(before: Scenario, after: Scenario): SettingPath[] {
  return [...SETTING_PATHS.values()].filter((path) => valueAt(before, path) !== valueAt(after, path));
}

/** Only a single difference may be called "one thing changed". A plan of faults counts as one. */
export function whatFollows({ steps }: Lesson, index: number): 'change' | 'anew' | 'takeaway' {
  const [before, after] = steps.slice(index).map(({ scenario }) => scenario);
  if (!before || !after) return 'takeaway';
  const others = Number(!sameFaults(before, after)) + Number(before.client !== after.client);
  const differences = changedSettings(before, after).length + others;
  return differences === 1 ? 'change' : 'anew';
}

/** The same for two faults that differ only in the order of their keys. */
export function faultIdentity(fault: Fault): string {
  return JSON.stringify(Object.entries(fault).sort());
}

export function sameFaults(before: Scenario, after: Scenario): boolean {
  return before.faults.map(faultIdentity).join() === after.faults.map(faultIdentity).join();
}
