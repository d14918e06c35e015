import { parseLesson } from '../parse';
import type { Library } from '../types';
import { acksAndIsr } from './acks-and-isr';
import { buffer } from './buffer';
import { clientDefaults } from './client-defaults';
import { consumerCommit } from './consumer-commit';
import { database } from './database';
import { deadline } from './deadline';
import { deployment } from './deployment';
import { firstRun } from './first-run';
import { fiveInFlight } from './five-in-flight';
import { idempotenceEnds } from './idempotence-ends';
import { lateCommit } from './late-commit';
import { latest } from './latest';
import { lostAck } from './lost-ack';
import { ordering } from './ordering';
import { outbox } from './outbox';
import type { WrittenLesson } from './parts';
import { poison } from './poison';
import { price } from './price';
import { readProcessWrite } from './read-process-write';
import { sequenceNumbers } from './sequence-numbers';
import { slowHandler } from './slow-handler';
import { timeout } from './timeout';
import { transactions } from './transactions';
import { workerPool } from './worker-pool';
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
  latest,
  'worker-pool': workerPool,
  poison,
  'slow-handler': slowHandler,
  deployment,
};

export const LESSONS: Library = Object.fromEntries(
  Object.entries(WRITTEN_LESSONS).map(([id, written]) => [id, parseLesson(written)]),
);
