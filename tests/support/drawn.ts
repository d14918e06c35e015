import { drawnScenario } from '@/scripts/campaign/drawn-scenarios';

/** The campaign's first scenarios from this seed on that are `wanted`. */
export function drawnScenarios(count: number, seed: number, wanted = (_scenario) => true) {
  const drawn = [];
  for (let next = seed; drawn.length < count; next++) drawn.push(...[drawnScenario(next)].filter(wanted));
  return drawn;
}
