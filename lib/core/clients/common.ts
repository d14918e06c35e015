// What the Java client and librdkafka have in common.
import type { ProducerSettings } from '@/lib/core/scenario/types';
import { INT32_MAX } from '@/lib/limits';
import type { Defect, IdempotenceKey, IdempotenceSettings, KnownClient, Properties, Timeouts } from './types';

const DELIVERY_TIMEOUT_MS = 120_000;
/** A broker remembers the last five batches of a producer. */
export const MOST_IDEMPOTENT_IN_FLIGHT = 5;

/** No correct client does this. */
export const SEQUENCE_REUSED: Defect = {
  code: 'client-sequence-reused',
  symptom: 'sequence-reused',
  kind: 'defect',
  explains: 'lost',
};

export function idempotenceConflicts({ acks, retries, inFlight = 1 }: IdempotenceSettings): IdempotenceKey[] {
  return [
    ...(acks === 'all' ? [] : (['acks'] as const)),
    ...(retries > 0 ? [] : (['retries'] as const)),
    ...(inFlight <= MOST_IDEMPOTENT_IN_FLIGHT ? [] : (['max.in.flight.requests.per.connection'] as const)),
  ];
}

export function timeoutsOf(client: KnownClient, producer: Partial<ProducerSettings>): Timeouts {
  const setting = (key: 'request.timeout.ms' | 'transaction.timeout.ms'): number =>
    producer[key] ?? Number(client.defaults[key]);
  return {
    lingerMs: producer['linger.ms'] ?? 0,
    requestTimeoutMs: setting('request.timeout.ms'),
    transactionTimeoutMs: producer['transactional.id'] ? setting('transaction.timeout.ms') : null,
  };
}

/** The settings that KafkaJS lacks. A deadline that is not written is two minutes, or the nearest that the client takes. */
export function ownProducerSettings(
  client: KnownClient,
  producer: Partial<ProducerSettings>,
): Required<Pick<ProducerSettings, 'linger.ms' | 'delivery.timeout.ms'>> {
  const timeouts = timeoutsOf(client, producer);
  const [least, most] = client.rangeOf('delivery.timeout.ms', timeouts) ?? [0, INT32_MAX];
  return {
    'linger.ms': timeouts.lingerMs,
    'delivery.timeout.ms':
      producer['delivery.timeout.ms'] ?? Math.min(most, Math.max(least, DELIVERY_TIMEOUT_MS)),
  };
}

export function writtenProperties(settings: Record<string, unknown>): Properties {
  const written = Object.entries(settings).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(written.map(([key, value]) => [key, String(value)]));
}
