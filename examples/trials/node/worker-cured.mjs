// Books payments, four at a time. Usage: node worker-cured.mjs FOLDER
import pLimit from 'p-limit';
import { consumer } from './consumer.mjs';
import { book } from './ledger.mjs';

const pool = pLimit(4);

await consumer.run({
  // The cure: the handler returns, and KafkaJS commits, only when the pool has booked the whole batch.
  eachBatch: async ({ batch }) => {
    await pool.map(batch.messages, book);
  },
});
