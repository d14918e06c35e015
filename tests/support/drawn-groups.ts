import fc from 'fast-check';
import { parseScenario } from '@/lib/core/scenario/parse';

const pick = fc.constantFrom;
const MESSAGES = 12;
const ms = pick(5, 200, 2400, 40_000);
const perhaps = (value) => fc.option(value, { nil: undefined, freq: 2 });
const onCommit = { request: fc.constant('offset-commit') };
const error = pick(
  'REBALANCE_IN_PROGRESS',
  'UNKNOWN_MEMBER_ID',
  'NOT_COORDINATOR',
  'REQUEST_TIMED_OUT',
  'OFFSET_METADATA_TOO_LARGE',
);

const OF_THE_GROUP = {
  'crash-consumer': { when: pick(undefined, 'before-commit', 'after-commit') },
  'pause-consumer': { ms: perhaps(ms) },
  'slow-booking': { ms },
  'fail-booking': { times: pick(1, 3, 5) },
  'add-consumer': {},
  'remove-consumer': { ms: perhaps(ms) },
};

const ON_THE_WAY = {
  'lose-request': onCommit,
  'lose-ack': onCommit,
  'delay-request': { ...onCommit, ms },
  'delay-ack': { ...onCommit, ms },
  reject: { ...onCommit, error },
  'fail-after-write': { ...onCommit, error },
};

const ELSEWHERE = { 'lose-ack': {}, 'crash-producer': {}, 'crash-leader': {}, 'stop-followers': { ms } };

const anyOf = (kinds) =>
  fc.oneof(
    ...Object.entries(kinds).map(([kind, options]) =>
      fc.record({
        kind: fc.constant(kind),
        message: fc.integer({ min: 1, max: MESSAGES }),
        times: pick(1, 1, 1, 2),
        ...options,
      }),
    ),
  );

const fault = fc.oneof(
  { weight: 6, arbitrary: anyOf(OF_THE_GROUP) },
  { weight: 2, arbitrary: anyOf(ON_THE_WAY) },
  { weight: 1, arbitrary: anyOf(ELSEWHERE) },
);

const written = fc.record({
  seed: fc.integer({ min: 1, max: 1_000_000 }),
  topic: fc.record({ partitions: pick(1, 2, 3, 6) }),
  producer: pick({ 'enable.idempotence': true, retries: 12 }, {}, { 'transactional.id': 'transfers' }),
  application: fc.record({
    messages: fc.constant(MESSAGES),
    intervalMs: pick(0, 20, 700),
    keys: pick(0, 0, 5),
  }),
  consumer: fc.record({
    members: pick(1, 1, 2, 2, 3, 8),
    commit: pick('before', 'after', 'batch', 'auto', 'transaction'),
    'auto.offset.reset': pick('earliest', 'earliest', 'earliest', 'latest'),
    output: pick(false, false, true),
    deduplicate: pick(false, false, true),
    start: pick('live', 'live', 'after-producer'),
    bookingMs: pick(0, 50, 900),
    workers: pick(1, 1, 3),
    onError: pick('retry', 'skip', 'dead-letter'),
    attempts: pick(1, 3),
    'session.timeout.ms': pick(undefined, 2000, 6000),
    'auto.commit.interval.ms': pick(undefined, undefined, 100),
  }),
  faults: fc.array(fault, { minLength: 1, maxLength: 4 }),
});

/** Scenarios on KafkaJS over the group's keys and faults. `fixed` lies over each one's consumer. */
export function drawnGroupScenarios(count: number, seed: number, fixed = {}) {
  return fc.sample(written, { numRuns: count, seed, unbiased: true }).map((drawn) => {
    const consumer = { ...drawn.consumer, ...fixed };
    if (consumer.commit === 'transaction') consumer.workers = 1;
    return parseScenario(JSON.parse(JSON.stringify({ ...drawn, consumer })));
  });
}
