import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { FAULT_KINDS } from '@/lib/core/faults/catalogue';
import { range } from '@/lib/range';
import { drawnScenarios } from '../support/drawn';
import { SHARE } from '../support/share';
import { record } from './recording';

async function fingerprint(scenario) {
  const { result, lines } = await record(scenario);
  const fired = result.faults.filter(({ fired }) => fired > 0).map(({ kind }) => kind);
  const hash = createHash('sha256').update(JSON.stringify([lines, result]));
  return { hash: hash.digest('hex'), fired };
}

async function occupyTwoCores() {
  const spinners = range(1, 2).map(() => new Worker('for (;;);', { eval: true }));
  onTestFinished(() => Promise.all(spinners.map((spinner) => spinner.terminate())));
  await Promise.all(spinners.map((spinner) => once(spinner, 'online')));
}

const RUNS = Math.round(1000 * SHARE);

test(`${RUNS} drawn scenarios give the same bytes again, in another order and on a busy machine`, {
  timeout: 900_000,
}, async () => {
  const scenarios = drawnScenarios(RUNS, Number(process.env.ACKLAB_SEED ?? 1));
  const first = await Promise.all(scenarios.map(fingerprint));
  await occupyTwoCores();
  const second = (await Promise.all(scenarios.toReversed().map(fingerprint))).toReversed();

  expect(scenarios.filter((_, at) => first[at].hash !== second[at].hash)).toEqual([]);
  expect(new Set(first.flatMap(({ fired }) => fired))).toEqual(new Set(FAULT_KINDS));
});
