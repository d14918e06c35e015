import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { checkConfig } from '@/lib/features/config/check';
import { proofsFor } from '@/lib/features/config/proofs';
import { whyUntried } from '@/lib/features/explore/faults';
import { cellScenario } from '@/lib/features/matrix/columns';
import { outcomeOf } from '@/lib/features/matrix/outcome';
import { cellWords } from '@/lib/features/matrix/wording';
import { scriptFor } from '@/lib/features/present/script';
import { translatorFor } from '@/lib/i18n';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { CONFIGS } from './support/configs';

test('every sample configuration that a client accepts gives a presentation of valid runs', () => {
  let presented = 0;
  for (const { file, text, options } of CONFIGS) {
    for (const [index, producer] of checkConfig(text, options).producers.entries()) {
      const script = scriptFor(producer, proofsFor(text, options, index, producer));
      expect(Boolean(script), file).toBe(producer.effective !== null);
      if (!script) continue;
      presented++;
      expect(script.setUps.fixed.producer['enable.idempotence'], file).toBe(true);
      const scenarios = Object.values(script.runs).flatMap((runs) => runs ?? []);
      const applicable = scenarios.filter((run) => !run.faults.some((fault) => whyUntried(fault, run, true)));
      for (const scenario of applicable) expect(() => parseScenario(scenario), file).not.toThrow();
    }
  }
  expect(presented).toBeGreaterThan(20);
});

test('min.insync.replicas=3 is run as written, and the fix does not lower it', () => {
  const text =
    'spring.kafka.producer.acks: 1\napp.topic:\n  replication-factor: 3\n  min-insync-replicas: 3\n';
  const [producer] = checkConfig(text).producers;
  const { runs, elsewhere } = scriptFor(producer, proofsFor(text, {}, 0, producer));
  const minimums = Object.values(runs).flatMap((scenarios) =>
    scenarios.map(({ topic }) => topic['min.insync.replicas']),
  );
  expect(new Set(minimums)).toEqual(new Set([3]));
  expect(elsewhere).toEqual([]);
});

async function cellOf(file, setUp, column) {
  const text = readFileSync(`tests/fixtures/configs/secrets/${file}`, 'utf8');
  const [producer] = checkConfig(text).producers;
  const { setUps } = scriptFor(producer, proofsFor(text, {}, 0, producer));
  const judged = await runnerOn(embeddedCluster())(
    cellScenario(setUps[setUp], column),
    new AbortController().signal,
  );
  const { counted, note } = cellWords(translatorFor('en'), {
    state: 'judged',
    judged,
    outcome: outcomeOf(judged),
  });
  return `${counted}, ${note}`;
}

test('the matrix agrees with the verdict and with the ledger', async () => {
  expect(await cellOf('retries0.yml', 'configured', 'request-lost')).toBe('1 failed, sender is told');
  expect(await cellOf('txn.yml', 'unique', 'crash-after-commit')).toBe('5 duplicated, but booked once');
});
