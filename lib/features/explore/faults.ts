import { groupTimesOf } from '@/lib/core/clients/group';
import { type ClientId, isChildClient } from '@/lib/core/clients/types';
import type { ClockKind, ClusterKind } from '@/lib/core/events/types';
import { FAULT_KINDS, type FaultKind, traitsOf } from '@/lib/core/faults/catalogue';
import { LONGEST_WAIT_MS, OUTAGE_MS, patienceMs, retriesRunOut } from '@/lib/core/faults/durations';
import { hitsConsumer, type Obstacle, obstacleTo } from '@/lib/core/faults/obstacles';
import { newFault } from '@/lib/core/faults/schema';
import { processesOf } from '@/lib/core/scenario/processes';
import type { Fault, FaultOf, Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';

const FEWEST_CHILDREN = 3;

/** Where plans are tried. */
export interface Ground {
  kind: ClusterKind;
  brokerFaults: boolean;
  clock: ClockKind;
}

/** The same ground, with the clock that this client gets on it. */
export function groundFor<Offer extends Pick<Ground, 'clock'>>(ground: Offer, client: ClientId): Offer {
  return isChildClient(client) ? { ...ground, clock: 'real' } : ground;
}

/** Of a client in child processes. Beside its producer and its members, a run may need a successor or a newcomer. */
export function childRunsAtOnce(scenarios: Scenario[]): number {
  const needs = scenarios.map((scenario) => processesOf({ ...scenario, faults: [] }, true));
  return Math.max(1, Math.floor(LIMITS.childrenAtOnce / Math.max(FEWEST_CHILDREN, ...needs)));
}

export function fault<Kind extends FaultKind>(kind: Kind, options: Partial<FaultOf<Kind>> = {}): Fault {
  return newFault(kind, { times: 1, ...options });
}

/** Whether a plan on this clock can wait until a send that keeps failing gives up. */
export function outlastsRetries({ producer }: Scenario, clock: ClockKind): boolean {
  return clock === 'real' ? retriesRunOut(producer) : patienceMs(producer) + OUTAGE_MS <= LIMITS.durationMs;
}

function followersDown(scenario: Scenario, clock: ClockKind): Fault {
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

/** acklab ends no static member's session, so the group waits all of it for one that stays away. */
function absenceMs(planned: Fault, { client, consumer }: Scenario): number {
  const staysAway =
    planned.kind === 'pause-consumer' || (planned.kind === 'remove-consumer' && consumer?.members !== 1);
  const isAwaited = consumer?.static && staysAway && durationMs(planned) === 0;
  return isAwaited ? groupTimesOf(client, consumer)['session.timeout.ms'] : 0;
}

export type Untried = Obstacle | 'too-slow' | 'group-too-slow';

export function whyUntried(planned: Fault, scenario: Scenario, ground: Ground): Untried | undefined {
  const waitMs = durationMs(planned) + absenceMs(planned, scenario);
  const tooSlow = hitsConsumer(planned) ? 'group-too-slow' : 'too-slow';
  const isTooSlow = ground.clock === 'real' && waitMs > LONGEST_WAIT_MS;
  return obstacleTo(planned, scenario, ground) ?? (isTooSlow ? tooSlow : undefined);
}
