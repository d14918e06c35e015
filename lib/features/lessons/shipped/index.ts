import { parseLesson } from '../parse';
import type { Library } from '../types';
import { acksAndIsr } from './acks-and-isr';
import { buffer } from './buffer';
import { clientDefaults } from './client-defaults';
import { consumerCommit } from './consumer-commit';
import { database } from './database';
import { deadline } from './deadline';
import { firstRun } from './first-run';
import { fiveInFlight } from './five-in-flight';
import { idempotenceEnds } from './idempotence-ends';
import { lateCommit } from './late-commit';
import { lostAck } from './lost-ack';
import { ordering } from './ordering';
import { outbox } from './outbox';
import type { WrittenLesson } from './parts';
import { price } from './price';
import { readProcessWrite } from './read-process-write';
import { sequenceNumbers } from './sequence-numbers';
import { timeout } from './timeout';
import { transactions } from './transactions';
import { zombies } from './zombies';

/** In teaching order. Rooms and browsers keep votes by id and step number, so add steps only at a lesson's end. */
export const WRITTEN_LESSONS: Record<string, WrittenLesson> = {
  'first-run': firstRun,
  'lost-ack': lostAck,
  'sequence-numbers': sequenceNumbers,
  timeout,
  ordering,
  'idempotence-ends': idempotenceEnds,
  'acks-and-isr': acksAndIsr,
  'consumer-commit': consumerCommit,
  transactions,
  zombies,
  'read-process-write': readProcessWrite,
  database,
  outbox,
  'client-defaults': clientDefaults,
  price,
  buffer,
  deadline,
  'five-in-flight': fiveInFlight,
  'late-commit': lateCommit,
};

export const LESSONS: Library = Object.fromEntries(
  Object.entries(WRITTEN_LESSONS).map(([id, written]) => [id, parseLesson(written)]),
);
