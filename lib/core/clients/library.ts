import type { EventOf } from '@/lib/core/events/types';
import type { ClientId } from './types';

/** The libraries of a user's service that acklab knows enough of to advise on. */
export type Library = ClientId | 'streams';

/** KafkaJS sends no software name, and Kafka Streams that of the Java client. Each has an assignor of its own. */
export function libraryOf(named: EventOf<'client-named'> | undefined): Library | undefined {
  const { client = '', assignor } = named ?? {};
  if (client.startsWith('apache-kafka-java ')) return assignor === 'stream' ? 'streams' : 'java';
  if (/^(librdkafka|confluent-kafka-(python|go|dotnet)) /.test(client)) return 'librdkafka';
  return client === 'kafkajs' || assignor === 'RoundRobinAssigner' ? 'kafkajs' : undefined;
}
