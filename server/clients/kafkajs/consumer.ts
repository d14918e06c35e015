import { EventEmitter, on, once } from 'node:events';
import type { EachMessagePayload, Kafka } from 'kafkajs';
import {
  type ClientRecord,
  type Consumer,
  type ConsumerOptions,
  Crashed,
  type Position,
} from '@/server/clients/driver';
import type { Connections } from './connections';

function recordOf({ partition, message }: EachMessagePayload): ClientRecord & Position {
  const headers = Object.entries(message.headers ?? {}).map(([name, value]) => [name, String(value)]);
  return {
    partition,
    offset: Number(message.offset),
    key: message.key?.toString() ?? null,
    value: message.value?.toString() ?? null,
    headers: Object.fromEntries(headers),
  };
}

/**
 * KafkaJS pushes records, so each `eachMessage` lasts until the next poll. It commits automatically as it would for
 * any handler, and never for a record that the application died on.
 */
export function kafkaJsConsumer(kafka: Kafka, connections: Connections, options: ConsumerOptions): Consumer {
  const { topic } = options;
  const consumer = kafka.consumer({
    groupId: options['group.id'],
    readUncommitted: options['isolation.level'] === 'read_uncommitted',
    allowAutoTopicCreation: false,
    // A successor waits for the shorter of the session and the rebalance timeout.
    rebalanceTimeout: 500,
    maxWaitTimeInMs: options['fetch.max.wait.ms'],
    retry: { restartOnFailure: async () => false },
  });
  const handover = new EventEmitter();
  const deliveries = on(handover, 'delivered');
  let handled: (() => void) | undefined;
  let leaving = false;

  // An error ends KafkaJS's fetch loop for good, and it then disconnects by itself. A disconnect() from outside
  // misses fetchers that it is about to rebuild, and those then loop without ever yielding.
  consumer.on(consumer.events.FETCH_START, () => {
    if (leaving || connections.isDead) throw Object.assign(new Crashed(), { retriable: false });
  });
  // KafkaJS reports this once it has left its group, or tried to.
  consumer.on(consumer.events.CRASH, () => (leaving ? handover.emit('left') : connections.kill()));
  consumer.on(consumer.events.GROUP_JOIN, () => {
    const { startAt } = options;
    if (startAt && !handled)
      consumer.seek({ topic, partition: startAt.partition, offset: String(startAt.offset) });
  });

  return {
    join: () =>
      connections.whileAlive(async () => {
        await consumer.connect();
        await consumer.subscribe({ topic, fromBeginning: true });
        await consumer.run({
          autoCommit: options['enable.auto.commit'],
          eachMessage: (payload) =>
            new Promise((done) => handover.emit('delivered', recordOf(payload), done)),
        });
      }),
    poll: async () => {
      if (!connections.isDead) handled?.();
      const delivery = await connections.whileAlive(() => deliveries.next());
      const [record, done] = delivery.value;
      handled = done;
      return record;
    },
    // It fetches only once all before is handled.
    drained: async () => undefined,
    commit: ({ partition, offset }) =>
      connections.whileAlive(() => consumer.commitOffsets([{ topic, partition, offset: String(offset) }])),
    leave: async () => {
      leaving = true;
      await connections.whileAlive(() => once(handover, 'left')).catch(() => undefined);
    },
  };
}
