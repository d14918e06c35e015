import { backoffTotalMs, MAX_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import type { ProducerSettings, Settings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';

/** On the real clock, no plan of acklab's own waits longer for one timeout, or for one send's retries. */
export const LONGEST_WAIT_MS = 8000;
export const OUTAGE_MS = 1500;
const MOST_RETRIES = 30;
/** Well past the 100 ms by which KafkaJS may notice a timeout late. */
const PAST_TIMEOUT_MS = 500;

/** How long a send that keeps failing backs off before it gives up. */
export function patienceMs({ retries, 'retry.backoff.ms': backoff }: ProducerSettings): number {
  if (retries > MOST_RETRIES) return Number.POSITIVE_INFINITY;
  return backoffTotalMs(retries, backoff, Math.max(backoff, MAX_BACKOFF_MS));
}

/** Whether such a send gives up soon enough to wait for it. */
export function retriesRunOut(producer: ProducerSettings): boolean {
  return patienceMs(producer) + OUTAGE_MS <= LONGEST_WAIT_MS;
}

export function pastTimeoutMs({ producer, network }: Settings): number {
  const ms = producer['request.timeout.ms'] + 2 * network.latencyMs + PAST_TIMEOUT_MS;
  return Math.min(ms, LIMITS.durationMs);
}

/** Longer than one send's retries, where those can be waited for. */
export function followersDownMs({ producer }: Settings): number {
  return OUTAGE_MS + (retriesRunOut(producer) ? patienceMs(producer) : 0);
}
