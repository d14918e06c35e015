// The sections of a scenario, whole. `types.ts` reads their types from here.
import * as z from 'zod';
import { ASSIGNORS } from '@/lib/core/clients/types';
import { INT32_MAX, LIMITS } from '@/lib/limits';
import { flag, milliseconds, oneOf, text, wholeNumber } from './values';

export const topic = z.object({
  partitions: wholeNumber(1, LIMITS.partitions),
  'replication.factor': wholeNumber(1, 32_767),
  'min.insync.replicas': wholeNumber(1, 32_767),
  'unclean.leader.election.enable': flag,
});

export const producer = z.object({
  acks: oneOf(0, 1, 'all', -1).transform((acks) => (acks === -1 ? 'all' : acks)),
  retries: wholeNumber(0, INT32_MAX),
  'retry.backoff.ms': milliseconds(0),
  'request.timeout.ms': milliseconds(1),
  'enable.idempotence': flag,
  'max.in.flight.requests.per.connection': wholeNumber(1, INT32_MAX),
  'transactional.id': text
    .pipe(z.string().min(1, 'must not be empty').max(LIMITS.idLength, 'is too long'))
    .nullable(),
  'transaction.timeout.ms': milliseconds(1),
  'linger.ms': milliseconds(0).optional(),
  'delivery.timeout.ms': milliseconds(1).optional(),
});

export const application = z.object({
  messages: wholeNumber(1, LIMITS.messages),
  intervalMs: milliseconds(0),
  batchSize: wholeNumber(1, LIMITS.batchSize),
  keys: wholeNumber(0, LIMITS.messages),
  awaitEachSend: flag,
  transactionSize: wholeNumber(1, LIMITS.messages),
  onError: oneOf('skip', 'resend', 'restart'),
  source: oneOf('outbox', 'memory'),
});

/** Java's class names stand for librdkafka's short ones. */
function shortAssignors(written: string): string {
  const plain = (name: string): string => name.toLowerCase().replace(/^.*\.|assignor$|-/g, '');
  return written
    .split(',')
    .map((name) => ASSIGNORS.find((known) => plain(known) === plain(name.trim())) ?? name)
    .join();
}

const ANY_ASSIGNOR = `(${ASSIGNORS.join('|')})`;
const assignorsError = { error: `must be one or more of ${ASSIGNORS.join(', ')}` };
const assignors: z.ZodType<string> = z.preprocess(
  (value) => (typeof value === 'string' || Array.isArray(value) ? shortAssignors(String(value)) : value),
  z.string(assignorsError).regex(new RegExp(`^${ANY_ASSIGNOR}(,${ANY_ASSIGNOR})*$`), assignorsError),
);

export const consumer = z.object({
  'isolation.level': oneOf('read_committed', 'read_uncommitted'),
  commit: oneOf('before', 'after', 'batch', 'auto', 'transaction'),
  output: flag,
  deduplicate: flag,
  start: oneOf('live', 'after-producer'),
  members: wholeNumber(1, LIMITS.members),
  'auto.offset.reset': oneOf('earliest', 'latest'),
  bookingMs: milliseconds(0),
  workers: wholeNumber(1, LIMITS.workers),
  onError: oneOf('retry', 'skip', 'dead-letter'),
  attempts: wholeNumber(1, LIMITS.attemptsPerMessage),
  static: flag,
  // The least is that of acklab's clusters, and the most is Kafka's.
  'session.timeout.ms': wholeNumber(1000, 1_800_000).optional(),
  'heartbeat.interval.ms': milliseconds(10).optional(),
  'auto.commit.interval.ms': milliseconds(1).optional(),
  'max.poll.interval.ms': milliseconds(100).optional(),
  'max.poll.records': wholeNumber(1, INT32_MAX).optional(),
  'group.protocol': oneOf('classic', 'consumer').optional(),
  'partition.assignment.strategy': assignors.optional(),
});

export const network = z.object({ latencyMs: milliseconds(0), transactionProtocol: oneOf(1, 2).optional() });
