import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ClockKind } from '@/lib/core/events/types';
import { parseScenario } from '@/lib/core/scenario/parse';
import { readScenarioBytes } from '@/lib/core/scenario/read';
import { range } from '@/lib/range';
import { PACKAGE_ROOT } from '@/server/package-root';
import { simulate } from '@/server/simulation/simulate';
import { type Measurement, median } from './measurement';

const TIMES_FASTER = 20;
const IDLE_MS = 600_000;
const MOST_MS_FOR_IDLING = 1000;

/** The whole command, from its start. It fails if a scenario misses its `expect`. */
function runShippedMs(clock: ClockKind): number {
  const folder = join(PACKAGE_ROOT, 'scenarios');
  const args = [
    join(PACKAGE_ROOT, 'bin/acklab.js'),
    'run',
    '--json',
    '--clock',
    clock,
    ...readdirSync(folder).filter(
      (file) => readScenarioBytes(readFileSync(join(folder, file))).client === 'kafkajs',
    ),
  ];
  const startedAt = performance.now();
  execFileSync(process.execPath, args, { cwd: folder, stdio: 'pipe' });
  return performance.now() - startedAt;
}

export async function shipped(): Promise<Measurement[]> {
  const simulatedMs = median(range(1, 5).map(() => runShippedMs('simulated')));
  const realMs = runShippedMs('real');
  const ratio = realMs / simulatedMs;
  return [
    {
      name: 'All shipped KafkaJS scenarios in one command',
      figures: `${simulatedMs.toFixed(0)} ms against ${realMs.toFixed(0)} ms on the real clock: ${ratio.toFixed(1)} times as fast`,
      target: `${TIMES_FASTER} times`,
      met: ratio >= TIMES_FASTER,
    },
  ];
}

export async function idle(): Promise<Measurement[]> {
  const scenario = parseScenario({ application: { messages: 2, intervalMs: IDLE_MS }, consumer: {} });
  const rounds: number[] = [];
  for (const _ of range(1, 5)) {
    const startedAt = performance.now();
    const { durationMs } = await simulate(scenario);
    if (durationMs < IDLE_MS) throw new Error('The run did not wait for ten minutes.');
    rounds.push(performance.now() - startedAt);
  }
  return [
    {
      name: 'Ten idle minutes with a consumer',
      figures: `${median(rounds).toFixed(0)} ms; the first of five, with the start of its thread, ${rounds[0]?.toFixed(0)} ms`,
      target: `${MOST_MS_FOR_IDLING} ms`,
      met: median(rounds) < MOST_MS_FOR_IDLING,
    },
  ];
}
