import * as z from 'zod';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { parseDraft } from '@/lib/core/scenario/parse';
import { PRESETS, type PresetName } from '@/lib/core/scenario/presets';
import type { Scenario } from '@/lib/core/scenario/types';

/** Slow enough for the eye to follow, and patient enough to read a request that is held. */
export const PAGE_SCENARIO: Scenario = {
  ...DEFAULT_SCENARIO,
  producer: { ...DEFAULT_SCENARIO.producer, 'request.timeout.ms': 15_000 },
  application: { ...DEFAULT_SCENARIO.application, intervalMs: 400 },
  network: { latencyMs: 40 },
};

/** For a scenario that a page stored. It comes back as it was, also if it breaks a rule. */
export const storedScenario = z.unknown().transform(parseDraft);

export function withPreset(scenario: Scenario, preset: PresetName): Scenario {
  return { ...scenario, producer: { ...scenario.producer, ...PRESETS[preset] } };
}
