// Sends five transfers with KafkaJS. Usage: node producer.mjs [await] [setting=value ...], with Kafka's own names.
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';

const words = process.argv.slice(2);
const settings = Object.fromEntries(words.map((word) => word.split('=')));

const kafka = new kafkajs.Kafka({
  brokers: process.env.KAFKA_BOOTSTRAP_SERVERS.split(','),
  logLevel: kafkajs.logLevel.NOTHING,
});
const producer = kafka.producer({
  createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  idempotent: settings['enable.idempotence'] === 'true',
  retry: { retries: 10, initialRetryTime: Number(settings['retry.backoff.ms'] ?? 100) },
});
await producer.connect();

const sends = [];
for (let transfer = 1; transfer <= 5; transfer++) {
  const messages = [{ key: 'account-0', value: JSON.stringify({ transfer }) }];
  const sent = producer.send({ topic: 'transfers', messages }).then(
    () => console.log(`transfer ${transfer}: acknowledged`),
    (error) => console.log(`transfer ${transfer}: ${error.message}`),
  );
  sends.push(sent);
  // The first send is always awaited, so that the others meet an open connection.
  await (words.includes('await') || transfer === 1 ? sent : sleep(100));
}
await Promise.all(sends);
await producer.disconnect();
// After a cut connection KafkaJS can leave a socket open that disconnect() does not know of.
process.exit(0);
