import { createHash } from 'node:crypto';
import fc, { type Arbitrary } from 'fast-check';
import { getOrAdd } from '@/lib/collections';
import { CLIENTS } from '@/lib/core/clients/profile';
import type { ClientId } from '@/lib/core/clients/types';
import { lackOf } from '@/lib/core/faults/obstacles';
import { nearestConsumerFor } from '@/lib/core/scenario/consumer-rules';
import { parseDraft, parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS } from '@/lib/core/scenario/presets';
import { ScenarioError } from '@/lib/core/scenario/problem';
import { usesTransactions } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import {
  anyMessage,
  faultsBeforeTheLog,
  faultsBehindTheLog,
  MESSAGES,
  perhaps,
  pick,
  type Written,
} from './drawn-faults';

/** Each list has times on both sides of a time-out. On the real clock they must be short enough to wait for. */
const TIMES = {
  simulated: {
    fault: [5, 200, 2400, 40_000],
    request: [500, 2000, 30_000],
    session: [undefined, 2000, 6000],
    pause: [0, 0, 20, 300, 700],
    booking: [0, 0, 50, 900],
  },
  real: {
    fault: [5, 200, 2400],
    request: [500, 1000],
    session: [2000, 4000],
    pause: [0, 0, 20, 100],
    booking: [0, 0, 50],
  },
};

type Times = (typeof TIMES)[keyof typeof TIMES];

const guarantee = pick<Written>(
  ...Object.values(PRESETS),
  { acks: 1 },
  { retries: 0 },
  { ...PRESETS.idempotent, retries: 1 },
  { ...PRESETS.idempotent, retries: 12 },
  { ...PRESETS.transactional, retries: 1 },
);

const latencyMs = pick(0, 0, 5, 40);

function producerOf(client: ClientId, times: Times): Arbitrary<Written> {
  const tuning = fc.record({
    'retry.backoff.ms': pick(1, 100, 400),
    'request.timeout.ms': pick(...times.request),
    'max.in.flight.requests.per.connection': pick(1, 5),
    'transaction.timeout.ms': pick(60_000, 60_000, 3000),
    ...(client !== 'kafkajs' && { 'linger.ms': pick(0, 0, 20), 'delivery.timeout.ms': pick(1500, 3000) }),
  });
  return fc.tuple(guarantee, tuning).map(([chosen, tuned]) => ({ ...chosen, ...tuned }));
}

/** It may have keys that the client lacks. */
function consumerOf(client: ClientId, times: Times): Arbitrary<Written> {
  return fc.record({
    'isolation.level': pick('read_committed', 'read_committed', 'read_uncommitted'),
    commit: pick('before', 'after', 'after', 'batch', 'auto', 'transaction'),
    output: pick(false, false, true),
    deduplicate: pick(false, false, true),
    start: pick('live', 'live', 'after-producer'),
    members: client === 'kafkajs' ? pick(1, 1, 1, 2, 2, 3, 8) : pick(1, 1, 2),
    'auto.offset.reset': pick('earliest', 'earliest', 'earliest', 'latest'),
    bookingMs: pick(...times.booking),
    workers: pick(1, 1, 1, 3),
    onError: pick('retry', 'retry', 'skip', 'dead-letter'),
    attempts: pick(1, 3),
    static: pick(false, false, true),
    'session.timeout.ms': pick(...times.session),
    'auto.commit.interval.ms': perhaps(pick(100)),
    'max.poll.interval.ms': perhaps(pick(2000)),
    'max.poll.records': perhaps(pick(2)),
    'group.protocol': pick(undefined, undefined, undefined, 'consumer'),
    'partition.assignment.strategy': perhaps(pick(...CLIENTS[client].consumer.assignors)),
  });
}

/** A scenario without any key of the group takes another way through a run. */
const loneConsumer = fc.record({
  'isolation.level': pick('read_committed', 'read_uncommitted'),
  commit: pick('before', 'after', 'auto', 'transaction'),
  output: fc.boolean(),
  deduplicate: pick(false, false, true),
  start: pick('live', 'after-producer'),
});

function writtenOn(client: ClientId): Arbitrary<Written> {
  const times = TIMES[client === 'kafkajs' ? 'simulated' : 'real'];
  const ms = pick(...times.fault);
  const change = fc.record({ message: anyMessage, producer: guarantee, network: fc.record({ latencyMs }) });
  const about = (consumer: Arbitrary<unknown>, fault: Arbitrary<Written>): Arbitrary<Written> =>
    fc.record({
      client: fc.constant(client),
      seed: fc.integer({ min: 1, max: 1_000_000 }),
      topic: fc.record({
        partitions: pick(1, 1, 2, 3, 6),
        'replication.factor': pick(3, 3, 3, 2, 1),
        'min.insync.replicas': pick(2, 2, 1),
        'unclean.leader.election.enable': pick(false, false, true),
      }),
      producer: producerOf(client, times),
      application: fc.record({
        messages: fc.constant(MESSAGES),
        intervalMs: pick(...times.pause),
        batchSize: pick(1, 1, 3),
        keys: pick(1, 3, 0),
        awaitEachSend: pick(true, true, false),
        transactionSize: pick(1, 3, 5),
        onError: pick('skip', 'resend', 'restart'),
        source: pick('outbox', 'outbox', 'memory'),
      }),
      consumer,
      network: fc.record({ latencyMs, transactionProtocol: pick(undefined, undefined, 1) }),
      changes: pick(0, 0, 0, 1).chain((length) => fc.array(change, { minLength: length, maxLength: length })),
      faults: fc.array(fault, { minLength: 1, maxLength: 4 }),
    });
  const [before, behind] = [faultsBeforeTheLog(ms), faultsBehindTheLog(ms)];
  return fc.oneof(
    { weight: 4, arbitrary: about(fc.constant(undefined), before) },
    { weight: 1, arbitrary: about(loneConsumer, fc.oneof(before, before, before, behind)) },
    { weight: 3, arbitrary: about(consumerOf(client, times), fc.oneof(before, behind, behind)) },
  );
}

/** Without the keys that its client lacks, and the faults that its settings rule out. Undefined if it is still invalid. */
function suited(written: Written): Scenario | undefined {
  const draft = parseDraft(JSON.parse(JSON.stringify(written)));
  const consumer = draft.consumer && nearestConsumerFor(draft.client, draft.consumer);
  const faults = draft.faults.filter((fault) => !lackOf(fault, draft));
  try {
    return parseScenario({ ...draft, ...(consumer && { consumer }), faults });
  } catch (error) {
    if (error instanceof ScenarioError) return undefined;
    throw error;
  }
}

/** Without enough brokers, each call of a transaction blocks for a minute or two. So does Java's send without any. */
function blocksForLong(scenario: Scenario): boolean {
  const downForGood = scenario.faults.map((fault) => {
    if (fault.kind === 'stop-followers') return fault.ms === undefined ? 2 : 0;
    return fault.kind === 'crash-leader' ? (fault.times ?? 1) : 0;
  });
  const { 'replication.factor': replicas, 'min.insync.replicas': minimum } = scenario.topic;
  // The coordinator's own log needs two of its three replicas.
  const spare = Math.min(1, Math.max(0, replicas - minimum));
  const down = downForGood.reduce((sum, brokers) => sum + brokers, 0);
  if (scenario.client === 'kafkajs') return false;
  return usesTransactions(scenario) ? down > spare : scenario.client === 'java' && down > 2;
}

const drawers = new Map<ClientId, Arbitrary<Scenario | undefined>>();

/** A valid scenario over every key and every fault of the format. One seed always gives the same. */
export function drawnScenario(seed: number, client: ClientId = 'kafkajs'): Scenario {
  const drawer = getOrAdd(drawers, client, () =>
    writtenOn(client)
      .map(suited)
      .filter((drawn) => drawn !== undefined && !blocksForLong(drawn)),
  );
  // Seeds that lie close together would begin with similar draws.
  const spread = createHash('sha256').update(`${client}:${seed}`).digest().readInt32BE();
  return fc.sample(drawer, { numRuns: 1, seed: spread, unbiased: true })[0] as Scenario;
}
