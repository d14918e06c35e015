import { groupTimesOf } from '@/lib/core/clients/group';
import { CLIENTS } from '@/lib/core/clients/profile';
import { backoffTotalMs, MAX_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import type { ClientSettings, ProducerSettings, Settings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';

/** On the real clock, no plan of acklab's own waits longer for one timeout, or for one send's retries. */
export const LONGEST_WAIT_MS = 8000;
export const OUTAGE_MS = 1500;
const MOST_RETRIES = 30;
const TIMEOUT_MARGIN_MS = 400;

/** How long a send that keeps failing backs off before it gives up. */
export function patienceMs({ retries, 'retry.backoff.ms': backoff }: ProducerSettings): number {
  if (retries > MOST_RETRIES) return Number.POSITIVE_INFINITY;
  return backoffTotalMs(retries, backoff, Math.max(backoff, MAX_BACKOFF_MS));
}

/** Whether such a send gives up soon enough to wait for it. */
export function retriesRunOut(producer: ProducerSettings): boolean {
  return patienceMs(producer) + OUTAGE_MS <= LONGEST_WAIT_MS;
}

/** An answer this late finds that the client has surely given up. */
export function pastTimeoutMs({ client, producer, network }: ClientSettings): number {
  const noticedMs = producer['request.timeout.ms'] + CLIENTS[client].timeoutNoticedWithinMs;
  const ms = noticedMs + 2 * network.latencyMs + TIMEOUT_MARGIN_MS;
  return Math.min(ms, LIMITS.durationMs);
}

/** The same for the consumer's commit. */
export function pastCommitTimeoutMs({ client }: Pick<ClientSettings, 'client'>): number {
  const { consumer, timeoutNoticedWithinMs } = CLIENTS[client];
  return consumer.requestTimeoutMs + timeoutNoticedWithinMs + TIMEOUT_MARGIN_MS;
}

/** A booking this long outlasts what the group gives a member: its poll interval or, without one, its session. */
export function pastPollTimeoutMs({ client, consumer }: Pick<ClientSettings, 'client' | 'consumer'>): number {
  const times = groupTimesOf(client, consumer);
  const givenMs = times['max.poll.interval.ms'] ?? times['session.timeout.ms'];
  return Math.min(givenMs + times['heartbeat.interval.ms'] + 2 * TIMEOUT_MARGIN_MS, LIMITS.durationMs);
}

/** Longer than one send's retries, where those can be waited for. */
export function followersDownMs({ producer }: Settings): number {
  return OUTAGE_MS + (retriesRunOut(producer) ? patienceMs(producer) : 0);
}
