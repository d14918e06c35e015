import { z } from 'zod';
import { newFault } from '@/components/faults/fault-kinds';
import { keptScenario, PAGE_SCENARIO } from '@/components/lab/draft';
import { resetRun } from '@/components/run/runs';
import { withPreset } from '@/components/settings/preset-picker';
import { SECTIONS, SETTING_FIELDS, type Section, settingOf } from '@/components/settings/setting-fields';
import { recall, remember } from '@/components/shell/storage';
import { lazily, Store, useStore } from '@/components/shell/store';
import { faultSchema } from '@/lib/scenario/fault-schema';
import { PRESET_NAMES, PRESETS } from '@/lib/scenario/presets';
import { faultNeeds } from '@/lib/scenario/rules';
import type { Fault, Scenario } from '@/lib/scenario/types';

export const COLUMNS = { min: 2, max: 4 };

/** One fault plan for several set-ups, which have none of their own. */
export interface Comparison {
  faults: Fault[];
  columns: Scenario[];
}

const KEY = 'acklab.compare';
const keptSchema = z.object({
  faults: z.array(faultSchema),
  columns: z.array(keptScenario).min(COLUMNS.min).max(COLUMNS.max),
});

const base: Scenario = { ...PAGE_SCENARIO, application: { ...PAGE_SCENARIO.application, intervalMs: 200 } };

export const FOUR_GUARANTEES: Comparison = {
  faults: [
    newFault('lose-request', { message: 3, times: 1 }),
    newFault('lose-ack', { message: 6, times: 1 }),
  ],
  columns: PRESET_NAMES.map((preset) => withPreset(base, preset)),
};

const comparison = lazily(() => new Store<Comparison>(recall('session', KEY, keptSchema) ?? FOUR_GUARANTEES));

export function useComparison(): Comparison {
  return useStore(comparison());
}

export function slotOf(column: number): string {
  return `compare-${column}`;
}

/** The results go too: they would stand under settings that did not give them. */
export function editComparison(changes: Partial<Comparison>): void {
  comparison().update(changes);
  remember('session', KEY, { version: 1, ...comparison().get() });
  for (let column = 0; column < COLUMNS.max; column++) resetRun(slotOf(column));
}

/** The number of transfers and the seed belong to the plan, so all columns take the edited one's. */
export function alignedWith({ seed, application: { messages } }: Scenario, columns: Scenario[]): Scenario[] {
  return columns.map((column) => ({ ...column, seed, application: { ...column.application, messages } }));
}

/**
 * A column runs without the faults that cannot apply to it. Those go last in every column, since a fault by
 * chance depends on its index and must hit the same attempts everywhere.
 */
export function scenarioOf({ faults, columns }: Comparison, column: Scenario): Scenario {
  const suits = (fault: Fault, scenario: Scenario): boolean => faultNeeds(fault, scenario).length === 0;
  const shared = faults.filter((fault) => columns.every((other) => suits(fault, other)));
  const own = faults.filter((fault) => !shared.includes(fault) && suits(fault, column));
  return { ...column, faults: [...shared, ...own] };
}

/** The settings that make a guarantee, and every other one on which the columns differ. */
export function comparedSettings(columns: Scenario[]): { section: Section; key: string }[] {
  return SECTIONS.flatMap((section) =>
    Object.keys(SETTING_FIELDS[section]).map((key) => ({ section, key })),
  ).filter(
    ({ section, key }) =>
      key in PRESETS.idempotent || new Set(columns.map((column) => settingOf(column, section, key))).size > 1,
  );
}
