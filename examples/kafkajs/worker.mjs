// Books each transfer that KafkaJS reads. Usage: node worker.mjs [safest]
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';

const { TOPIC: topic = 'transfers', BOOKING_MS = 0, KAFKA_BOOTSTRAP_SERVERS } = process.env;
const safest = process.argv.includes('safest');

const kafka = new kafkajs.Kafka({
  brokers: KAFKA_BOOTSTRAP_SERVERS.split(','),
  logLevel: kafkajs.logLevel.NOTHING,
});
const consumer = kafka.consumer({ groupId: `${topic}-ledger` });
await consumer.connect();
await consumer.subscribe({ topic, ...(safest && { fromBeginning: true }) });

await consumer.run({
  ...(safest && { autoCommitThreshold: 1 }),
  eachMessage: async ({ message }) => {
    await sleep(Number(BOOKING_MS));
    console.log(`booked ${message.value}`);
  },
});
