import { groupTimesOf } from '@/lib/core/clients/group';
import { CLIENTS } from '@/lib/core/clients/profile';
import { CONNECT_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { ConsumerOptions, ProducerOptions } from '@/server/clients/driver';
import type { RunContext } from '@/server/participants/participant';

/**
 * Leaving the group and finding a new leader both wait for the poll under way, so a real one is short. A simulated
 * wait costs nothing, but each poll does; it has Kafka's default.
 */
const FETCH_WAIT_MS = { real: 50, simulated: 500 };

/** A place in the group has one name, which serves as its transactional and its instance id. */
export function memberNameOf({ runId }: RunContext, place: number): string {
  return `acklab-${runId}-consumer-${place}`;
}

export function consumerOptionsOf(
  run: RunContext,
  settings: ConsumerSettings,
  place: number,
): ConsumerOptions {
  const { scenario, session, runtime } = run;
  const times = groupTimesOf(scenario.client, settings);
  const { defaults } = CLIENTS[scenario.client].consumer;
  // What is the client's own default is left to it.
  const unlessUsual = (key: keyof typeof times): number | undefined =>
    times[key] === defaults[key] ? undefined : times[key];
  return {
    topic: session.names.input,
    'group.id': session.names.group,
    'group.instance.id': settings.static ? memberNameOf(run, place) : undefined,
    'group.protocol': settings['group.protocol'],
    'partition.assignment.strategy': settings['partition.assignment.strategy'],
    'isolation.level': settings['isolation.level'],
    'auto.offset.reset': settings['auto.offset.reset'],
    'enable.auto.commit': settings.commit === 'auto',
    'auto.commit.interval.ms': settings['auto.commit.interval.ms'],
    'max.poll.records': settings['max.poll.records'],
    'max.poll.interval.ms': unlessUsual('max.poll.interval.ms'),
    'fetch.max.wait.ms': FETCH_WAIT_MS[runtime.kind],
    ...(settings['group.protocol'] !== 'consumer' && {
      'session.timeout.ms': unlessUsual('session.timeout.ms'),
      'heartbeat.interval.ms': unlessUsual('heartbeat.interval.ms'),
    }),
  };
}

export function producerOptionsOf(
  run: RunContext,
  settings: ConsumerSettings,
  place: number,
): ProducerOptions {
  return {
    acks: 'all',
    'enable.idempotence': true,
    // As in Java, where only a deadline ends them. A new producer could store the output a second time.
    retries: LIMITS.attemptsPerMessage,
    'retry.backoff.ms': CONNECT_BACKOFF_MS,
    'transactional.id': settings.commit === 'transaction' ? memberNameOf(run, place) : undefined,
  };
}
