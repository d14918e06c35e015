import { backoffTotalMs, MAX_BACKOFF_MS } from '@/lib/kafka/backoff';
import { faultSchema } from '@/lib/scenario/fault-schema';
import { faultNeeds, isBrokerFault, needsAnswer } from '@/lib/scenario/rules';
import type { Fault, FaultKind, FaultOf, ProducerSettings, Scenario } from '@/lib/scenario/types';

/** No plan waits longer for one timeout, or for one send's retries. */
const LONGEST_WAIT_MS = 8000;
const OUTAGE_MS = 1500;
const MOST_RETRIES = 30;

export function fault<Kind extends FaultKind>(kind: Kind, options: Partial<FaultOf<Kind>> = {}): Fault {
  return faultSchema.parse({ kind, times: 1, ...options });
}

/** How long a send that keeps failing backs off before it gives up. */
function patienceMs({ retries, 'retry.backoff.ms': backoff }: ProducerSettings): number {
  if (retries > MOST_RETRIES) return Number.POSITIVE_INFINITY;
  return backoffTotalMs(retries, backoff, Math.max(backoff, MAX_BACKOFF_MS));
}

/** Whether such a send gives up soon enough to wait for it. */
export function retriesRunOut(producer: ProducerSettings): boolean {
  return patienceMs(producer) + OUTAGE_MS <= LONGEST_WAIT_MS;
}

export function pastTimeoutMs({ producer, network }: Scenario): number {
  return producer['request.timeout.ms'] + 2 * network.latencyMs + 500;
}

/** The followers stay away for longer than one send's retries, where those can be waited for. */
export function followersDown({ producer }: Scenario): Fault {
  return fault('stop-followers', { ms: OUTAGE_MS + (retriesRunOut(producer) ? patienceMs(producer) : 0) });
}

export type Obstacle =
  'needs-ack' | 'needs-transaction' | 'needs-consumer' | 'needs-followers' | 'no-broker-faults' | 'too-slow';

const NEEDS: Record<string, Obstacle> = {
  'fault-needs-transaction': 'needs-transaction',
  'fault-needs-consumer': 'needs-consumer',
  'fault-needs-followers': 'needs-followers',
};

/** Why the fault cannot be tried on these settings, if that is so. */
export function obstacleTo(planned: Fault, scenario: Scenario, brokerFaults: boolean): Obstacle | undefined {
  const [need] = faultNeeds(planned, scenario);
  if (need) return NEEDS[need.code];
  if (needsAnswer(planned) && scenario.producer.acks === 0) return 'needs-ack';
  if (isBrokerFault(planned) && !brokerFaults) return 'no-broker-faults';
  return 'ms' in planned && (planned.ms ?? 0) > LONGEST_WAIT_MS ? 'too-slow' : undefined;
}
