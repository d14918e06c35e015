import fc from 'fast-check';
import { FAULT_KINDS } from '@/lib/core/faults/catalogue';
import { parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS } from '@/lib/core/scenario/presets';

const pick = fc.constantFrom;
const MESSAGES = 12;
const message = fc.integer({ min: 1, max: MESSAGES });
const ms = pick(5, 200, 2400, 40_000);
const error = pick(
  'NOT_LEADER_OR_FOLLOWER',
  'NOT_ENOUGH_REPLICAS_AFTER_APPEND',
  'REQUEST_TIMED_OUT',
  'MESSAGE_TOO_LARGE',
);
const onRequest = { attempt: pick(1, 1, 2), holdMs: pick(0, 0, 30) };
const onEitherRequest = {
  ...onRequest,
  request: pick('produce', 'produce', 'produce', 'end-txn', 'offset-commit'),
};

const OPTIONS = {
  'lose-request': onEitherRequest,
  'lose-ack': onEitherRequest,
  'delay-request': { ...onEitherRequest, ms },
  'delay-ack': { ...onEitherRequest, ms },
  reject: { ...onEitherRequest, error },
  'fail-after-write': { ...onRequest, error },
  outage: { ms },
  'crash-producer': { when: pick('before-send', 'before-ack', 'after-success') },
  'zombie-producer': {},
  'abort-transaction': {},
  'crash-consumer': { when: pick(undefined, 'before-commit', 'after-commit') },
  'pause-consumer': { ms: fc.option(ms, { nil: undefined, freq: 2 }) },
  'slow-booking': { ms },
  'fail-booking': {},
  'add-consumer': {},
  'remove-consumer': { ms: fc.option(ms, { nil: undefined, freq: 2 }) },
  'crash-leader': { when: pick('before-replication', 'before-ack') },
  'stall-replication': { ms, followers: pick(1, 2) },
  'stop-followers': { ms: fc.option(ms, { nil: undefined }) },
};

const occasion = fc.oneof(
  { weight: 4, arbitrary: fc.record({ message, times: pick(1, 1, 1, 3) }) },
  { weight: 1, arbitrary: fc.record({ probability: pick(0.1, 0.4), times: pick(2, 5) }) },
);

const fault = fc
  .tuple(
    fc.oneof(...FAULT_KINDS.map((kind) => fc.record({ kind: fc.constant(kind), ...OPTIONS[kind] }))),
    occasion,
  )
  .map(([action, when]) => ({ ...action, ...when }));

const guarantee = pick(
  ...Object.values(PRESETS),
  { acks: 1 },
  { retries: 0 },
  { ...PRESETS.idempotent, retries: 1 },
);

const tuning = fc.record({
  'retry.backoff.ms': pick(1, 100, 400),
  'request.timeout.ms': pick(500, 2000, 30_000),
  'max.in.flight.requests.per.connection': pick(1, 5),
  'transaction.timeout.ms': pick(60_000, 60_000, 3000),
});

const network = fc.record({ latencyMs: pick(0, 0, 5, 40) });

const written = fc.record({
  seed: fc.integer({ min: 1, max: 1_000_000 }),
  topic: fc.record({
    partitions: pick(1, 1, 2, 3),
    'replication.factor': pick(3, 3, 3, 2, 1),
    'min.insync.replicas': pick(2, 1),
    'unclean.leader.election.enable': fc.boolean(),
  }),
  producer: fc.tuple(guarantee, tuning).map(([chosen, tuned]) => ({ ...chosen, ...tuned })),
  application: fc.record({
    messages: fc.constant(MESSAGES),
    intervalMs: pick(0, 0, 20, 300),
    batchSize: pick(1, 1, 3),
    keys: pick(1, 3, 0),
    awaitEachSend: pick(true, true, false),
    transactionSize: pick(3, 5),
    onError: pick('skip', 'resend', 'restart'),
    source: pick('outbox', 'outbox', 'memory'),
  }),
  consumer: fc.option(
    fc.record({
      'isolation.level': pick('read_committed', 'read_uncommitted'),
      commit: pick('before', 'after', 'batch', 'auto', 'transaction'),
      members: pick(1, 1, 2),
      'auto.offset.reset': pick('earliest', 'earliest', 'latest'),
      bookingMs: pick(0, 0, 50),
      workers: pick(1, 1, 2),
      onError: pick('retry', 'skip', 'dead-letter'),
      'session.timeout.ms': pick(undefined, 3000),
      output: fc.boolean(),
      deduplicate: pick(false, false, true),
      start: pick('live', 'live', 'after-producer'),
    }),
    { nil: undefined, freq: 2 },
  ),
  network,
  changes: pick(0, 0, 0, 1).chain((length) =>
    fc.array(fc.record({ message, producer: guarantee, network }), { minLength: length, maxLength: length }),
  ),
  faults: fc.array(fault, { minLength: 1, maxLength: 4 }),
});

function valid(candidate) {
  try {
    return parseScenario(JSON.parse(JSON.stringify(candidate)));
  } catch {
    return null;
  }
}

/** Valid scenarios over every key and every fault of the format, long time-outs included. */
export function drawnScenarios(count: number, seed: number) {
  return fc.sample(written.map(valid).filter(Boolean), { numRuns: count, seed, unbiased: true });
}
