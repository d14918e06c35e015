import { FAULT_KINDS, type FaultKind, traitsOf } from '@/lib/core/faults/catalogue';
import { followersDownMs, LONGEST_WAIT_MS } from '@/lib/core/faults/durations';
import { type Obstacle, obstacleTo } from '@/lib/core/faults/obstacles';
import { newFault } from '@/lib/core/faults/schema';
import type { Fault, FaultOf, Scenario } from '@/lib/core/scenario/types';

export function fault<Kind extends FaultKind>(kind: Kind, options: Partial<FaultOf<Kind>> = {}): Fault {
  return newFault(kind, { times: 1, ...options });
}

export function followersDown(scenario: Scenario): Fault {
  return fault('stop-followers', { ms: followersDownMs(scenario) });
}

function durationMs(planned: Fault): number {
  return ('ms' in planned && planned.ms) || 0;
}

/** Every variant in the catalogue. The slow ones come last, where a budget cuts them off first. */
export function everyFault(scenario: Scenario): Fault[] {
  return FAULT_KINDS.flatMap((kind) =>
    (traitsOf({ kind }).variants?.(scenario) ?? [{}]).map((options) => fault(kind, options)),
  ).sort((a, b) => durationMs(a) - durationMs(b));
}

export type Untried = Obstacle | 'too-slow';

export function whyUntried(planned: Fault, scenario: Scenario, brokerFaults: boolean): Untried | undefined {
  const tooSlow = durationMs(planned) > LONGEST_WAIT_MS ? 'too-slow' : undefined;
  return obstacleTo(planned, scenario, { brokerFaults }) ?? tooSlow;
}
