// Books each transfer that @platformatic/kafka reads. Usage: node worker.mjs [safest]
import { setTimeout as sleep } from 'node:timers/promises';
import { Consumer, stringDeserializers } from '@platformatic/kafka';

const { TOPIC: topic = 'transfers', BOOKING_MS = 0, KAFKA_BOOTSTRAP_SERVERS } = process.env;
const safest = process.argv.includes('safest');

const consumer = new Consumer({
  clientId: 'ledger',
  bootstrapBrokers: [KAFKA_BOOTSTRAP_SERVERS],
  groupId: `${topic}-ledger`,
  deserializers: stringDeserializers,
});
const messages = await consumer.consume({
  topics: [topic],
  // By default it starts at the end of the log, whatever its group has committed.
  ...(safest && { autocommit: false, mode: 'committed', fallbackMode: 'earliest' }),
});

for await (const message of messages) {
  await sleep(Number(BOOKING_MS));
  console.log(`booked ${message.value}`);
  if (safest) await message.commit().catch(console.error);
}
