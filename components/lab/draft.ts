import { z } from 'zod';
import { recall, remember } from '@/components/shell/storage';
import { lazily, Store, useStore } from '@/components/shell/store';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { parseScenario } from '@/lib/scenario/parse';
import type { Scenario } from '@/lib/scenario/types';

export const LAB_SLOT = 'lab';

/** Slow enough for the eye to follow. */
export const PAGE_SCENARIO: Scenario = {
  ...DEFAULT_SCENARIO,
  application: { ...DEFAULT_SCENARIO.application, intervalMs: 400 },
  network: { latencyMs: 40 },
};

const KEY = 'acklab.lab';

/** For a scenario that a page kept. Its faults may name any message, as a stream's do. */
export const keptScenario = z.unknown().transform((written) => parseScenario(written, { endless: true }));

const draft = lazily(
  () =>
    new Store(recall('session', KEY, z.object({ scenario: keptScenario })) ?? { scenario: PAGE_SCENARIO }),
);

/** The scenario in the Lab's settings. It may break a rule; then it cannot be run. */
export function useDraft(): Scenario {
  return useStore(draft()).scenario;
}

export function currentDraft(): Scenario {
  return draft().get().scenario;
}

export function setDraft(scenario: Scenario): void {
  draft().update({ scenario });
  try {
    remember('session', KEY, { version: 1, scenario: keptScenario.parse(scenario) });
  } catch {
    // It breaks a rule, so a reload goes back to the last one that did not.
  }
}
