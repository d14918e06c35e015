import type { ClientId } from '@/lib/core/clients/types';
import type { ClockKind, ClusterKind } from '@/lib/core/events/types';
import { FAULT_KINDS, type FaultKind, traitsOf } from '@/lib/core/faults/catalogue';
import { LONGEST_WAIT_MS, OUTAGE_MS, patienceMs, retriesRunOut } from '@/lib/core/faults/durations';
import { type Obstacle, obstacleTo } from '@/lib/core/faults/obstacles';
import { newFault } from '@/lib/core/faults/schema';
import type { Fault, FaultOf, Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';

/** Where plans are tried. */
export interface Ground {
  kind: ClusterKind;
  brokerFaults: boolean;
  clock: ClockKind;
}

/** Only KafkaJS can be simulated. */
export function groundFor<Offer extends Pick<Ground, 'clock'>>(ground: Offer, client: ClientId): Offer {
  return client === 'kafkajs' ? ground : { ...ground, clock: 'real' };
}

/** Of a client in child processes, of which each run may need three. */
export const CHILD_RUNS_AT_ONCE: number = LIMITS.childrenAtOnce / 3;

export function fault<Kind extends FaultKind>(kind: Kind, options: Partial<FaultOf<Kind>> = {}): Fault {
  return newFault(kind, { times: 1, ...options });
}

/** Whether a plan on this clock can wait until a send that keeps failing gives up. */
export function outlastsRetries({ producer }: Scenario, clock: ClockKind): boolean {
  return clock === 'real' ? retriesRunOut(producer) : patienceMs(producer) + OUTAGE_MS <= LIMITS.durationMs;
}

export function followersDown(scenario: Scenario, clock: ClockKind): Fault {
  const retriesMs = outlastsRetries(scenario, clock) ? patienceMs(scenario.producer) : 0;
  return fault('stop-followers', { ms: OUTAGE_MS + retriesMs });
}

function durationMs(planned: Fault): number {
  return ('ms' in planned && planned.ms) || 0;
}

/** Every variant in the catalogue. The slow ones come last, where a budget cuts them off first. */
export function everyFault(scenario: Scenario, clock: ClockKind): Fault[] {
  return FAULT_KINDS.flatMap((kind) =>
    kind === 'stop-followers'
      ? followersDown(scenario, clock)
      : (traitsOf({ kind }).variants?.(scenario) ?? [{}]).map((options) => fault(kind, options)),
  ).sort((a, b) => durationMs(a) - durationMs(b));
}

export type Untried = Obstacle | 'too-slow';

export function whyUntried(planned: Fault, scenario: Scenario, ground: Ground): Untried | undefined {
  const tooSlow = ground.clock === 'real' && durationMs(planned) > LONGEST_WAIT_MS;
  return obstacleTo(planned, scenario, ground) ?? (tooSlow ? 'too-slow' : undefined);
}
