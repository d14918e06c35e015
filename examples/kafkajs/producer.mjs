// Sends five transfers with KafkaJS. Usage: node producer.mjs [safest] [overlap] [setting=value ...]
// The settings that it knows are enable.idempotence and retry.backoff.ms.
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';

const { TOPIC: topic = 'transfers', KAFKA_BOOTSTRAP_SERVERS } = process.env;
const words = process.argv.slice(2);
const settings = Object.fromEntries(words.map((word) => word.split('=')));
const backoff = settings['retry.backoff.ms'];

const kafka = new kafkajs.Kafka({
  brokers: KAFKA_BOOTSTRAP_SERVERS.split(','),
  logLevel: kafkajs.logLevel.NOTHING,
});
const producer = kafka.producer({
  ...(words.includes('safest') && { idempotent: true, maxInFlightRequests: 1 }),
  ...(settings['enable.idempotence'] === 'true' && { idempotent: true }),
  ...(backoff && { retry: { initialRetryTime: Number(backoff) } }),
});
await producer.connect();

const sends = [];
for (let transfer = 1; transfer <= 5; transfer++) {
  const messages = [{ key: 'account-0', value: JSON.stringify({ transfer }) }];
  const sent = producer.send({ topic, messages }).then(
    () => console.log(`transfer ${transfer}: acknowledged`),
    (error) => console.log(`transfer ${transfer}: ${error.message}`),
  );
  sends.push(sent);
  await (words.includes('overlap') && transfer > 1 ? sleep(100) : sent);
}
await Promise.all(sends);
await producer.disconnect();
// After a cut connection KafkaJS can leave a socket open that disconnect() does not know of.
process.exit(0);
