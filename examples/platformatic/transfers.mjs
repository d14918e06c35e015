// Sends five transfers with @platformatic/kafka, and reads them back. Usage: node transfers.mjs [TOPIC]
import { Consumer, Producer, stringDeserializers, stringSerializers } from '@platformatic/kafka';

const topic = process.argv[2] ?? 'transfers';
const cluster = {
  clientId: 'transfers',
  bootstrapBrokers: [process.env.KAFKA_BOOTSTRAP_SERVERS],
  autocreateTopics: true,
  // The default, three retries a second apart, can end before a failover does.
  retries: 30,
};

const producer = new Producer({ ...cluster, serializers: stringSerializers });
for (let transfer = 1; transfer <= 5; transfer++) {
  await producer.send({ messages: [{ topic, key: 'account-0', value: JSON.stringify({ transfer }) }] });
}
await producer.close();

const consumer = new Consumer({ ...cluster, groupId: `${topic}-ledger`, deserializers: stringDeserializers });
const messages = await consumer.consume({ topics: [topic], mode: 'earliest' });
for await (const { value } of messages) {
  console.log(`received ${value}`);
  if (JSON.parse(value).transfer === 5) break;
}
await consumer.close(true);
