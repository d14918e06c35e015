import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const folder = process.argv[2];

/** A booking is a file that is named by the payment's id. Only one process can create it, and only once. */
export async function book(message) {
  const payment = JSON.parse(message.value);
  await sleep(200); // Stands for a call to the bank.
  try {
    await writeFile(join(folder, encodeURIComponent(payment.id)), message.value, { flag: 'wx' });
    console.log(`booked payment ${payment.id}`);
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    console.log(`payment ${payment.id} was booked before`);
  }
}
