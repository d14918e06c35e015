import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mismatches } from '@/lib/core/judge/expectation';
import { parseScenario } from '@/lib/core/scenario/parse';
import { readScenario } from '@/lib/core/scenario/read';
import { writeScenario } from '@/lib/core/scenario/write';
import { repeat, repeatText } from '@/lib/features/keep/repeat';
import { translatorFor } from '@/lib/i18n';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';

const t = translatorFor('en');
const simulated = runnerOn(embeddedCluster());
const real = runnerOn(embeddedCluster(), 'real');
const signal = new AbortController().signal;
const LOST_ACK = parseScenario({ application: { messages: 3 }, faults: [{ kind: 'lose-ack', message: 2 }] });

const resultOf = async (scenario, run = simulated) => (await run(scenario, signal)).result;
const saved = async (scenario, runners = { simulated }) =>
  repeat(await resultOf(scenario), { runners, signal });

test.each([
  ['varies', 'log.duplicated'],
  ['varies-acks0', 'log.lost'],
  ['varies-auto', 'ledger.duplicated'],
  ['varies-auto-long', 'ledger.duplicated'],
])('%s leaves %s open, and its saved file passes on both clocks', async (name, list) => {
  const repeated = await saved(readScenario(readFileSync(`tests/fixtures/runs/${name}.yaml`, 'utf8')));
  expect(repeated.timingDecides).toContain(list);
  expect(repeatText(t, repeated)).toMatch(new RegExp(`^Timing decides .*${list}.*20 orders`));
  const file = readScenario(writeScenario(repeated.scenario));
  expect(file.expect).toHaveProperty(list, 'any');
  for (const run of [simulated, real]) expect(mismatches(await resultOf(file, run))).toEqual([]);
});

test('a steady verdict is expected in full, after 20 orders and, where it is real, further runs', async () => {
  const orders = [];
  const counting = (scenario, ending, order) => orders.push(order) && simulated(scenario, ending, order);
  const repeated = await saved(LOST_ACK, { simulated: counting, real });
  expect(new Set(orders).size).toBe(20);
  expect(repeated.scenario.expect).toEqual({ log: { duplicated: [2] } });
  expect(repeatText(t, repeated)).toBe(
    'The verdict was the same in 3 further runs and 20 orders of the simulated network.',
  );
});

test('a list that only the live run had otherwise is left open', async () => {
  const live = await resultOf(LOST_ACK);
  live.verdict.log.reordered = [3];
  const { scenario } = await repeat(live, { runners: { simulated }, signal });
  expect(scenario.expect).toEqual({ log: { duplicated: [2], reordered: 'any' } });
});

test('a fault that never fired is left out, and one by probability still hits the same messages', async () => {
  const faults = [
    { kind: 'lose-ack', message: 1, attempt: 9 },
    { kind: 'lose-ack', probability: 0.4 },
  ];
  const live = await resultOf(parseScenario({ faults }));
  expect(live.faults[0].fired).toBe(0);
  expect(live.verdict.log.duplicated).not.toEqual([]);
  const { scenario } = await repeat(live, { runners: { simulated }, signal });
  expect(scenario.expect.log.duplicated).toEqual(live.verdict.log.duplicated);
  expect(mismatches(await resultOf(readScenario(writeScenario(scenario))))).toEqual([]);
});

test.each([
  ['not-repeated', () => Promise.reject(new Error('no verdict'))],
  [
    'fault-unsteady',
    (scenario) => simulated({ ...scenario, faults: [{ ...scenario.faults[0], attempt: 9 }] }, signal),
  ],
])('if one repeat goes amiss, nothing is expected: %s', async (doubt, amiss) => {
  const run = (scenario, ending, order) =>
    order === 7 ? amiss(scenario) : simulated(scenario, ending, order);
  const repeated = await saved({ ...LOST_ACK, expect: { log: {} } }, { simulated: run });
  expect([repeated.doubt, repeated.scenario.expect]).toEqual([doubt, {}]);
});
