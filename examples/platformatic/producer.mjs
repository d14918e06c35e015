// Sends five transfers with @platformatic/kafka. Usage: node producer.mjs [safest] [overlap]
import { setTimeout as sleep } from 'node:timers/promises';
import { Producer, stringSerializers } from '@platformatic/kafka';

const { TOPIC: topic = 'transfers', KAFKA_BOOTSTRAP_SERVERS } = process.env;

const producer = new Producer({
  clientId: 'transfers',
  bootstrapBrokers: [KAFKA_BOOTSTRAP_SERVERS],
  autocreateTopics: true,
  serializers: stringSerializers,
  ...(process.argv.includes('safest') && { idempotent: true }),
});

const sends = [];
for (let transfer = 1; transfer <= 5; transfer++) {
  const messages = [{ topic, key: 'account-0', value: JSON.stringify({ transfer }) }];
  const sent = producer.send({ messages }).then(
    () => console.log(`transfer ${transfer}: acknowledged`),
    (error) => console.log(`transfer ${transfer}: ${error.message}`),
  );
  sends.push(sent);
  await (process.argv.includes('overlap') && transfer > 1 ? sleep(100) : sent);
}
await Promise.all(sends);
await producer.close();
