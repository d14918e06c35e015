import type { Scenario } from '@/lib/scenario/types';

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

/** The settings in which two scenarios differ. */
export function changedSettings(before: Scenario, after: Scenario): SettingPath[] {
  return SECTIONS.flatMap((section) =>
    Object.keys({ ...before[section], ...after[section] })
      .map((key) => `${section}/${key}` as SettingPath)
      .filter((path) => valueAt(before, path) !== valueAt(after, path)),
  );
}

export function sameFaults(before: Scenario, after: Scenario): boolean {
  const plan = ({ faults }: Scenario): string =>
    JSON.stringify(faults.map((fault) => Object.entries(fault).sort()));
  return plan(before) === plan(after);
}
