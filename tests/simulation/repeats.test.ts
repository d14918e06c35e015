import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { readScenario } from '@/lib/core/scenario/read';
import { range } from '@/lib/range';
import { simulate } from '@/server/simulation/simulate';
import { drawnScenarios } from '../support/drawn';
import { CLEAN_LOG, play } from '../support/run';
import { record } from './recording';

describe.each(['varies', 'varies-acks0', 'varies-auto-long'])('%s.yaml, which timing decides,', (name) => {
  const scenario = readScenario(readFileSync(`tests/fixtures/runs/${name}.yaml`, 'utf8'));
  const verdictsOf = async (runs) =>
    new Set((await Promise.all(runs)).map(({ verdict }) => JSON.stringify(verdict)));

  test('gives the same events each time', async () => {
    const [first, ...others] = await Promise.all(range(1, 3).map(() => record(scenario)));
    expect(first.result.faults[0].fired).toBe(1);
    expect(others).toEqual([first, first]);
  });

  test('gives several verdicts among 20 orders of the network', async () => {
    const verdicts = await verdictsOf(range(0, 19).map((order) => simulate(scenario, { order })));
    expect(verdicts.size).toBeGreaterThan(1);
  });
});

test('the order of the network follows the seed', async () => {
  const [one, other] = await Promise.all([1, 2].map((seed) => record(parseScenario({ seed }))));
  expect(one.lines.slice(1)).not.toEqual(other.lines.slice(1));
});

test('no order of the network harms a run without faults', async () => {
  for (const scenario of drawnScenarios(60, 2)) {
    const consumer = scenario.consumer && { ...scenario.consumer, 'auto.offset.reset': 'earliest' };
    // KafkaJS needs no fault to swap overlapping sends.
    const application = { ...scenario.application, awaitEachSend: true };
    const { verdict, warnings } = await simulate({ ...scenario, application, consumer, faults: [] });
    const lists = Object.values(verdict).flatMap((part) => Object.values(part ?? {}).flat());
    expect([lists, warnings], JSON.stringify(scenario)).toEqual([[], []]);
  }
});

test('a real time-out of two minutes is waited out on the clock of the run', async () => {
  const { verdict, durationMs, environment } = await play({
    producer: { 'request.timeout.ms': 120_000 },
    faults: [{ kind: 'delay-ack', message: 3, ms: 121_000 }],
  });
  expect([verdict.log, environment.clock]).toEqual([{ ...CLEAN_LOG, duplicated: [3] }, 'simulated']);
  expect(durationMs).toBeGreaterThan(120_000);
});

describe('a command at a time of the run', () => {
  const scenario = parseScenario({ application: { intervalMs: 100 }, consumer: {} });
  const before = ({ lines }, atMs) => lines.filter((line) => JSON.parse(line).t < atMs);

  test('changes nothing before it', async () => {
    const command = { type: 'press', fault: { kind: 'lose-ack' } };
    const plain = await record(scenario);
    const pressed = await record(scenario, { commands: [{ atMs: 450, command }] });
    expect(before(plain, 450).length).toBeGreaterThan(20);
    expect(before(pressed, 450)).toEqual(before(plain, 450));
    expect([plain, pressed].map(({ result }) => result.verdict.log.duplicated)).toEqual([[], [6]]);
  });

  test('is refused once the run is over', async () => {
    const answers = [];
    const commands = [{ atMs: 60_000, command: { type: 'hold' } }];
    await simulate(scenario, { commands, onCommand: (...answer) => answers.push(answer) });
    expect(answers).toEqual([[0, 'The run has stopped sending.']]);
  });
});

test('a run is not judged once its time is up', async () => {
  const scenario = parseScenario({ application: { intervalMs: 3_600_000 } });
  await expect(simulate(scenario, { limitMs: 7_200_000 })).rejects.toThrow('has lasted 2 hours');
});
