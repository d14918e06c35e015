import type { RunView } from '@/lib/core/view/run-view';

/** How much of a plan fired. A plan without faults is carried out whole. */
export type Coverage = 'whole' | 'part' | 'none';

/** `leftOut` counts faults of the plan that the run was not even given. */
export function coverageOf({ scenario, timeline }: RunView, leftOut = 0): Coverage {
  const fired = new Set(timeline.firings.map(({ fault }) => fault)).size;
  if (fired === scenario.faults.length + leftOut) return 'whole';
  return fired === 0 ? 'none' : 'part';
}
