import assert from 'node:assert';
import type { Kafka, Transaction } from 'kafkajs';
import type { Producer, ProducerOptions, RequestTimeout } from '@/server/clients/driver';
import { SeededPartitioner } from '@/server/clients/partitioner';
import type { Connections } from './connections';

export function kafkaJsProducer(
  kafka: Kafka,
  connections: Connections,
  settings: ProducerOptions,
  seed: number,
  timedOut: (request: Omit<RequestTimeout, 'clientId' | 'timeoutMs'>) => void,
): Producer {
  const partitioner = new SeededPartitioner(seed);
  const producer = kafka.producer({
    createPartitioner: () => partitioner.choose,
    allowAutoTopicCreation: false,
    idempotent: settings['enable.idempotence'],
    maxInFlightRequests: settings['max.in.flight.requests.per.connection'],
    transactionalId: settings['transactional.id'] ?? undefined,
    transactionTimeout: settings['transaction.timeout.ms'],
    retry: { retries: settings.retries, initialRetryTime: settings['retry.backoff.ms'] },
  });
  producer.on(producer.events.REQUEST_TIMEOUT, ({ payload: { broker, correlationId, sentAt } }) =>
    timedOut({ port: Number(broker.split(':')[1]), correlationId, sentAt }),
  );
  let transaction: Transaction | undefined;
  let lastTurn: Promise<void> = Promise.resolve();
  const inTransaction = (call: (open: Transaction) => Promise<void>): Promise<void> =>
    connections.whileAlive(async () => {
      assert(transaction, 'No transaction has begun.');
      await call(transaction);
    });

  return {
    connect: (topic) =>
      connections.whileAlive(async () => {
        await producer.connect();
        // An empty send only loads the topic's metadata. Sends that wait for it together can swap places.
        if (topic) await producer.send({ topic, messages: [] });
      }),
    // Overlapping sends start a tick apart and never queue for a connection: KafkaJS would swap the last two.
    takeTurn: () => {
      lastTurn = lastTurn.then(async () => {
        await connections.network.nextTurn();
        await connections.ready();
        await connections.network.nextTurn();
      });
      return lastTurn;
    },
    partitionOf: async (key, index, partitions) => partitioner.predict(key, index, partitions),
    begin: async () => {
      transaction = await connections.whileAlive(() => producer.transaction());
    },
    send: async (topic, messages) => {
      const { acks } = settings;
      const batch = { topic, messages, acks: acks === 'all' ? -1 : acks };
      await connections.whileAlive(() => (transaction ?? producer).send(batch));
    },
    sendOffset: (consumerGroupId, topic, { partition, offset }) => {
      const topics = [{ topic, partitions: [{ partition, offset: String(offset) }] }];
      return inTransaction((open) => open.sendOffsets({ consumerGroupId, topics }));
    },
    commit: () => inTransaction((open) => open.commit()),
    abort: () => inTransaction((open) => open.abort()),
  };
}
