// Books payments, four at a time. Usage: node worker.mjs FOLDER
import pLimit from 'p-limit';
import { consumer } from './consumer.mjs';
import { book } from './ledger.mjs';

const pool = pLimit(4);

await consumer.run({
  // The bug: KafkaJS commits once the handler has returned, while the payment still waits in the pool.
  eachMessage: async ({ message }) => {
    pool(book, message);
  },
});
