import kafkajs from 'kafkajs';

const kafka = new kafkajs.Kafka({
  clientId: 'payment-worker',
  brokers: process.env.KAFKA_BOOTSTRAP_SERVERS.split(','),
  logLevel: kafkajs.logLevel.WARN,
});

// disconnect() waits for the fetch that is under way, by default for up to five seconds.
export const consumer = kafka.consumer({ groupId: 'payment-worker', maxWaitTimeInMs: 500 });

// Node ends once the pool has no work left.
process.once('SIGTERM', () => consumer.disconnect());
consumer.on(consumer.events.CRASH, ({ payload }) => payload.restart || process.exit(1));

await consumer.connect();
await consumer.subscribe({ topic: 'payments', fromBeginning: true });
