import { parseLesson } from '../parse';
import type { Library } from '../types';
import { consumerCommit, database, readProcessWrite } from './consumers';
import type { WrittenLesson } from './parts';
import { price } from './price';
import { clientDefaults, idempotenceEnds, ordering, outbox } from './producer-limits';
import { acksAndIsr } from './replication';
import { firstRun, lostAck, sequenceNumbers, timeout } from './retries';
import { transactions, zombies } from './transactions';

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
};

export const LESSONS: Library = Object.fromEntries(
  Object.entries(WRITTEN_LESSONS).map(([id, written]) => [id, parseLesson(written)]),
);
