import { givenToConsumer } from '@/lib/core/clients/group';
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
  return {
    topic: session.names.input,
    'group.id': session.names.group,
    'group.instance.id': settings.static ? memberNameOf(run, place) : undefined,
    'fetch.max.wait.ms': FETCH_WAIT_MS[runtime.kind],
    ...givenToConsumer(scenario.client, settings),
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
