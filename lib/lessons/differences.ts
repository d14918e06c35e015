import { DEFAULT_CONSUMER, DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import type { Scenario } from '@/lib/scenario/types';
import type { Lesson } from './types';

const SECTIONS = ['producer', 'topic', 'application', 'consumer', 'network'] as const;

type Section = (typeof SECTIONS)[number];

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

/** By the setting's own name, which no two sections share. */
export const SETTING_PATHS = new Map(
  SECTIONS.flatMap((section) =>
    Object.keys(DEFAULT_SCENARIO[section] ?? DEFAULT_CONSUMER).map((key) => [
      key,
      `${section}/${key}` as SettingPath,
    ]),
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
  const differences = changedSettings(before, after).length + Number(!sameFaults(before, after));
  return differences === 1 ? 'change' : 'anew';
}

export function sameFaults(before: Scenario, after: Scenario): boolean {
  const plan = ({ faults }: Scenario): string =>
    JSON.stringify(faults.map((fault) => Object.entries(fault).sort()));
  return plan(before) === plan(after);
}
