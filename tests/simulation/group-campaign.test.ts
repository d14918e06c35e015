import { expect, test } from 'vitest';
import { writeScenario } from '@/lib/core/scenario/write';
import { simulate } from '@/server/simulation/simulate';
import { drawnGroupScenarios } from '../support/drawn-groups';

const SEED = Number(process.env.ACKLAB_SEED ?? 1);
const RUNS = 150 * Number(process.env.ACKLAB_FUZZ ?? 1);

/** Each run that is not judged, or in which `harmed` names a message, as a file. */
async function breaches(fixed, harmed) {
  const fired = new Set();
  const found = await Promise.all(
    drawnGroupScenarios(RUNS, SEED, fixed).map(async (scenario) => {
      const result = await simulate(scenario).catch((error) => ({ error }));
      for (const { kind, fired: times } of result.faults ?? []) if (times > 0) fired.add(kind);
      const breach = result.error?.message ?? harmed(result.verdict).join();
      return breach ? `${breach}\n${writeScenario(scenario)}` : [];
    }),
  );
  expect([...fired].filter((kind) => /consumer|booking/.test(kind))).toHaveLength(6);
  return found.flat();
}

const SLOW = { timeout: 2000 * RUNS };

test('a group that commits after each booking books every message that has a copy', SLOW, async () => {
  const safe = { commit: 'after', 'auto.offset.reset': 'earliest', workers: 1, onError: 'retry' };
  const unbooked = ({ log, ledger }) => ledger.lost.filter((message) => !log.lost.includes(message));
  expect(await breaches(safe, unbooked)).toEqual([]);
});

test('a group that deduplicates never books twice', SLOW, async () => {
  expect(await breaches({ deduplicate: true }, ({ ledger }) => ledger.duplicated)).toEqual([]);
});
