import { expect } from 'vitest';
import { MODE_NAMES } from '@/lib/cost/modes';
import { DEFAULT_CONDITIONS } from '@/lib/cost/types';
import { explore } from '@/lib/explore/explore';
import { kindOf } from '@/lib/explore/weaknesses';
import { parseScenario } from '@/lib/scenario/parse';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { measureCost } from '@/server/run/cost/measure';
import { trialsOn } from '@/server/run/trial';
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
  const options = { run: trialsOn(embedded), cluster: embedded, signal, budget: { plans: 20, seconds: 600 } };
  for (const [settings, kinds] of SEARCHES) {
    const { counterexamples } = await explore(parseScenario(settings), options);
    for (const kind of kinds)
      await expectSameAsEmbedded(
        counterexamples.find(({ weakness }) => kindOf(weakness) === kind).scenario,
        cluster,
      );
  }
}

export async function expectEveryGuaranteeTimed(cluster) {
  const conditions = { ...DEFAULT_CONDITIONS, batchSize: 100 };
  const { timing } = await measureCost({ cluster, conditions, rounds: 1, signal });
  expect(timing).toMatchObject({ source: 'measured', environment: { cluster: 'local' } });
  expect(timing.prices.map(({ mode }) => mode)).toEqual(MODE_NAMES);
  for (const { latencyMs } of timing.prices.slice(1))
    expect(latencyMs.p50).toBeGreaterThan(conditions.roundTripMs - 2);
}
