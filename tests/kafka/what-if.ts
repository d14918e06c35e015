import { expect } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { kindOf } from '@/lib/explain/diagnosis/diagnose';
import { MODE_NAMES } from '@/lib/features/cost/modes';
import { DEFAULT_CONDITIONS } from '@/lib/features/cost/types';
import { explore } from '@/lib/features/explore/explore';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { measureCost } from '@/server/cost/measure';
import { runnerOn } from '@/server/simulation/planned-run';
import { expectSameAsEmbedded } from './support';

const signal = new AbortController().signal;
const IDEMPOTENT = { producer: { 'enable.idempotence': true, retries: 1 } };

const SEARCHES = [
  [IDEMPOTENT, ['duplicated successor-repeats', 'lost kafkajs-sequence-reused']],
  [{ ...IDEMPOTENT, application: { awaitEachSend: false } }, ['lost kafkajs-sequence-reused']],
  [{ producer: { acks: 1, retries: 1 } }, ['lost failover']],
];

export async function expectCounterexamplesToHold(cluster) {
  const embedded = embeddedCluster();
  const options = {
    run: runnerOn(embedded),
    cluster: { ...embedded, clock: 'simulated' },
    signal,
    budget: { plans: 24, seconds: 600 },
  };
  for (const [settings, kinds] of SEARCHES) {
    const { counterexamples } = await explore(parseScenario(settings), options);
    for (const kind of kinds)
      await expectSameAsEmbedded(
        counterexamples.find(({ finding }) => kindOf(finding) === kind).scenario,
        cluster,
      );
  }
}

export async function expectEveryGuaranteeTimed(cluster) {
  const conditions = { ...DEFAULT_CONDITIONS, batchSize: 100 };
  const { timing } = await measureCost({ cluster, client: 'kafkajs', conditions, rounds: 1, signal });
  expect(timing).toMatchObject({ source: 'measured', environment: { cluster: 'local' } });
  expect(timing.prices.map(({ mode }) => mode)).toEqual(MODE_NAMES);
  for (const { latencyMs } of timing.prices.slice(1))
    expect(latencyMs.p50).toBeGreaterThan(conditions.roundTripMs - 2);
}
