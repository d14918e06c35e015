import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { CLIENTS } from './profile';
import type { ClientId } from './types';

/** The broker's defaults, which hold with `group.protocol=consumer`. */
const SET_BY_BROKER = { 'session.timeout.ms': 45_000, 'heartbeat.interval.ms': 5000 };

export interface GroupTimes {
  'session.timeout.ms': number;
  'heartbeat.interval.ms': number;
  /** KafkaJS has none. */
  'max.poll.interval.ms': number | undefined;
}

/**
 * The times that hold for a member. One that is not written is the client's default, or the nearest that suits those
 * that are: a member must hear of a rebalance well within its session and its poll interval.
 */
export function groupTimesOf(client: ClientId, written: Partial<ConsumerSettings> = {}): GroupTimes {
  const { defaults, pollIntervalBoundsSession: isBound } = CLIENTS[client].consumer;
  const usualPollMs = defaults['max.poll.interval.ms'] ?? undefined;
  const pollMs =
    written['max.poll.interval.ms'] ??
    (usualPollMs && Math.max(usualPollMs, (isBound && written['session.timeout.ms']) || 0));
  if (written['group.protocol'] === 'consumer') return { ...SET_BY_BROKER, 'max.poll.interval.ms': pollMs };
  const mostMs = pollMs ?? Number.POSITIVE_INFINITY;
  const usualSessionMs = defaults['session.timeout.ms'];
  const sessionMs =
    written['session.timeout.ms'] ?? (isBound ? Math.min(usualSessionMs, mostMs) : usualSessionMs);
  const heartbeatMs = Math.min(
    defaults['heartbeat.interval.ms'],
    Math.floor(Math.min(sessionMs, mostMs) / 3),
  );
  return {
    'session.timeout.ms': sessionMs,
    'heartbeat.interval.ms': written['heartbeat.interval.ms'] ?? heartbeatMs,
    'max.poll.interval.ms': pollMs,
  };
}
