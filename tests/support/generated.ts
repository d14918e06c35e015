import fc from 'fast-check';
import { parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS } from '@/lib/core/scenario/presets';
import { RunView } from '@/lib/core/view/run-view';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runPlanned } from '@/server/simulation/planned-run';

const pick = fc.constantFrom;
const MESSAGES = 6;

const fault = fc
  .tuple(
    pick(
      { kind: 'lose-request' },
      { kind: 'lose-ack' },
      { kind: 'lose-ack', times: 3 },
      { kind: 'lose-request', times: 3 },
      { kind: 'lose-ack', request: 'end-txn' },
      { kind: 'lose-request', request: 'end-txn' },
      { kind: 'delay-request', ms: 2400 },
      { kind: 'delay-ack', ms: 2400 },
      { kind: 'reject', error: 'NOT_LEADER_OR_FOLLOWER' },
      { kind: 'reject', error: 'MESSAGE_TOO_LARGE' },
      { kind: 'fail-after-write', error: 'NOT_ENOUGH_REPLICAS_AFTER_APPEND' },
      { kind: 'outage', ms: 200 },
      ...['before-send', 'before-ack', 'after-success'].map((when) => ({ kind: 'crash-producer', when })),
      { kind: 'zombie-producer' },
      { kind: 'abort-transaction' },
      { kind: 'crash-consumer' },
      { kind: 'crash-leader' },
      { kind: 'crash-leader', when: 'before-ack' },
      { kind: 'stall-replication', ms: 100 },
      { kind: 'stop-followers' },
    ),
    fc.integer({ min: 1, max: MESSAGES }),
  )
  .map(([action, message]) => ({ ...action, message }));

const written = fc.record({
  topic: fc.record({
    partitions: pick(1, 1, 3),
    'min.insync.replicas': pick(2, 1),
    'unclean.leader.election.enable': fc.boolean(),
  }),
  producer: fc
    .tuple(
      pick(...Object.values(PRESETS), { acks: 1 }, { retries: 0 }, { ...PRESETS.idempotent, retries: 1 }),
    )
    .map(([guarantee]) => ({ ...guarantee, 'retry.backoff.ms': 30 })),
  application: fc.record({
    messages: fc.constant(MESSAGES),
    batchSize: pick(1, 1, 2),
    keys: pick(1, 3, 0),
    awaitEachSend: pick(true, true, true, false),
    transactionSize: fc.constant(3),
    onError: pick('skip', 'resend', 'restart'),
    source: pick('outbox', 'outbox', 'memory'),
  }),
  consumer: fc.option(
    fc.record({
      'isolation.level': pick('read_committed', 'read_uncommitted'),
      commit: pick('before', 'after', 'auto', 'transaction'),
      output: fc.boolean(),
      deduplicate: pick(false, false, true),
    }),
    { nil: undefined, freq: 2 },
  ),
  faults: fc.array(fault, { minLength: 1, maxLength: 3 }),
});

function valid(candidate) {
  try {
    return parseScenario(candidate);
  } catch {
    return null;
  }
}

/** Valid scenarios with one to three faults of any kind, on any guarantee. */
export function generatedScenarios(count: number, seed: number) {
  return fc.sample(written.map(valid).filter(Boolean), { numRuns: count, seed, unbiased: true });
}

export async function viewOf(scenario, cluster = embeddedCluster()): Promise<RunView> {
  let view: RunView;
  const onEvent = (event) => {
    if (event.type === 'started') view = new RunView(event);
    else view.add(event);
  };
  await runPlanned(parseScenario(scenario), { cluster, onEvent });
  return view;
}
