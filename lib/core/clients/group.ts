import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { CLIENTS } from './profile';
import type { ClientId, GroupKey } from './types';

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

/** What the library is given for these settings, under the Java client's names. Its own defaults are left to it. */
export type GivenToConsumer = Pick<ConsumerSettings, 'isolation.level' | 'auto.offset.reset' | GroupKey> & {
  'enable.auto.commit': boolean;
};

export function givenToConsumer(client: ClientId, settings: ConsumerSettings): GivenToConsumer {
  const times = groupTimesOf(client, settings);
  const { defaults } = CLIENTS[client].consumer;
  const unlessUsual = (key: keyof GroupTimes): number | undefined =>
    times[key] === defaults[key] ? undefined : times[key];
  return {
    'auto.offset.reset': settings['auto.offset.reset'],
    'isolation.level': settings['isolation.level'],
    'enable.auto.commit': settings.commit === 'auto',
    'auto.commit.interval.ms': settings['auto.commit.interval.ms'],
    'max.poll.records': settings['max.poll.records'],
    'max.poll.interval.ms': unlessUsual('max.poll.interval.ms'),
    'group.protocol': settings['group.protocol'],
    'partition.assignment.strategy': settings['partition.assignment.strategy'],
    ...(settings['group.protocol'] !== 'consumer' && {
      'session.timeout.ms': unlessUsual('session.timeout.ms'),
      'heartbeat.interval.ms': unlessUsual('heartbeat.interval.ms'),
    }),
  };
}
