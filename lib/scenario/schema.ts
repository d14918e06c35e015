import { z } from 'zod';
import { LIMITS } from '@/lib/limits';
import { faultSchema } from './fault-schema';
import { type Acks, VERDICT_LISTS, type VerdictPart } from './types';
import { flag, list, messageNumber, milliseconds, oneOf, section, text, wholeNumber } from './values';

const INT32_MAX = 2 ** 31 - 1;

function allOptional<Shape extends z.ZodRawShape>(
  shape: Shape,
): { [Key in keyof Shape]: z.ZodOptional<Shape[Key]> } {
  return z.object(shape).partial().shape;
}

const topic = allOptional({
  partitions: wholeNumber(1, LIMITS.partitions),
  'replication.factor': wholeNumber(1, 32_767),
  'min.insync.replicas': wholeNumber(1, 32_767),
  'unclean.leader.election.enable': flag,
});

const producer = allOptional({
  acks: oneOf(0, 1, 'all', -1).transform((acks): Acks => (acks === -1 ? 'all' : acks)),
  retries: wholeNumber(0, INT32_MAX),
  'retry.backoff.ms': milliseconds(0),
  'request.timeout.ms': milliseconds(1),
  'enable.idempotence': flag,
  'max.in.flight.requests.per.connection': wholeNumber(1, INT32_MAX),
  'transactional.id': text.pipe(z.string().min(1, 'must not be empty').max(200, 'is too long')).nullable(),
  'transaction.timeout.ms': milliseconds(1),
});

const application = allOptional({
  messages: wholeNumber(1, LIMITS.messages),
  intervalMs: milliseconds(0),
  batchSize: wholeNumber(1, LIMITS.batchSize),
  keys: wholeNumber(0, LIMITS.messages),
  awaitEachSend: flag,
  transactionSize: wholeNumber(1, LIMITS.messages),
  onError: oneOf('skip', 'resend', 'restart'),
  source: oneOf('outbox', 'memory'),
});

const consumer = allOptional({
  'isolation.level': oneOf('read_committed', 'read_uncommitted'),
  commit: oneOf('before', 'after', 'auto', 'transaction'),
  output: flag,
  deduplicate: flag,
  start: oneOf('live', 'after-producer'),
});

const network = allOptional({ latencyMs: milliseconds(0) });

const change = {
  message: messageNumber,
  ...allOptional({
    producer: section(producer),
    application: section(application),
    network: section(network),
  }),
};

const expectedList = z.union([oneOf('any'), list(messageNumber, LIMITS.messages)], {
  error: 'must be a list of message numbers, such as [3], or the word any',
});

function expectedPart(part: VerdictPart): Record<string, z.ZodOptional<typeof expectedList>> {
  return Object.fromEntries(VERDICT_LISTS[part].map((name) => [name, expectedList.optional()]));
}

const expected = { log: expectedPart('log'), output: expectedPart('output'), ledger: expectedPart('ledger') };
const expect = allOptional({
  log: section(expected.log),
  output: section(expected.output),
  ledger: section(expected.ledger),
});

const scenario = allOptional({
  version: wholeNumber(1, INT32_MAX),
  title: text.nullable(),
  seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  topic: section(topic),
  producer: section(producer),
  application: section(application),
  consumer: section(consumer),
  network: section(network),
  changes: list(section(change), LIMITS.changes),
  faults: list(faultSchema, LIMITS.faults),
  expect: section(expect),
});

/** A scenario as written: every key is optional, and no default is filled in yet. */
export const writtenScenarioSchema = section(scenario);

export type WrittenScenario = z.output<typeof writtenScenarioSchema>;

/** The keys that each section takes, by the section's own key; for suggestions. */
export const SECTION_KEYS: Record<string, string[]> = Object.fromEntries(
  Object.entries({
    '': scenario,
    topic,
    producer,
    application,
    consumer,
    network,
    changes: change,
    expect,
    ...expected,
  }).map(([name, shape]) => [name, Object.keys(shape)]),
);
