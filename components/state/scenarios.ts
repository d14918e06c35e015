import { z } from 'zod';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS, type PresetName } from '@/lib/core/scenario/presets';
import type { Scenario } from '@/lib/core/scenario/types';

/** Slow enough for the eye to follow. */
export const PAGE_SCENARIO: Scenario = {
  ...DEFAULT_SCENARIO,
  application: { ...DEFAULT_SCENARIO.application, intervalMs: 400 },
  network: { latencyMs: 40 },
};

/** For a scenario that a page stored. Its faults may name any message, as a stream's do. */
export const storedScenario = z.unknown().transform((written) => parseScenario(written, { endless: true }));

export function withPreset(scenario: Scenario, preset: PresetName): Scenario {
  return { ...scenario, producer: { ...scenario.producer, ...PRESETS[preset] } };
}
