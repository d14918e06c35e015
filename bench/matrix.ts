import { parseScenario } from '@/lib/core/scenario/parse';
import type { Scenario } from '@/lib/core/scenario/types';
import { kindOf } from '@/lib/explain/diagnosis/diagnose';
import { explore } from '@/lib/features/explore/explore';
import { type Column, cellScenario, DEFAULT_COLUMNS } from '@/lib/features/matrix/columns';
import { type Cell, runCells } from '@/lib/features/matrix/matrix';
import { presetRow, ROW_PRESETS } from '@/lib/features/matrix/rows';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import type { Measurement } from './measurement';

const cluster = embeddedCluster();
const options = { run: runnerOn(cluster), cluster, signal: new AbortController().signal };

async function timed<Result>(work: () => Promise<Result>): Promise<[seconds: number, Result]> {
  const startedAt = performance.now();
  const result = await work();
  return [(performance.now() - startedAt) / 1000, result];
}

export async function matrix(): Promise<Measurement[]> {
  const columns: Column[] = [...DEFAULT_COLUMNS, 'ack-late', 'zombie'];
  const scenarios = ROW_PRESETS.flatMap((row) =>
    columns.map((column) => cellScenario(presetRow(row).scenario, column)),
  );
  const run = (some: Scenario[]): Promise<[number, Cell[]]> => timed(() => runCells(some, options));
  const [whole, cells] = await run(scenarios);
  let slowest = 0;
  for (const scenario of scenarios) slowest = Math.max(slowest, (await run([scenario]))[0]);
  const unjudged = cells.filter(({ state }) => state === 'not-judged').length;
  return [
    {
      name: `matrix of ${ROW_PRESETS.length} by ${columns.length}`,
      figures: `${whole.toFixed(1)} s, ${(whole / slowest).toFixed(2)} times its slowest cell alone (${slowest.toFixed(1)} s), ${unjudged} not judged`,
      target: 'at most 3 times, all judged',
      met: whole <= 3 * slowest && unjudged === 0,
    },
  ];
}

const IDEMPOTENT = { producer: { 'enable.idempotence': true } };

const SEARCHES: [name: string, settings: object, kinds: string[]][] = [
  ['idempotent', IDEMPOTENT, ['duplicated successor-repeats', 'lost kafkajs-sequence-reused']],
  ['un-awaited', { ...IDEMPOTENT, application: { awaitEachSend: false } }, ['lost kafkajs-sequence-reused']],
  ['acks=1', { producer: { acks: 1 } }, ['lost failover']],
];

export async function search(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const [name, settings, kinds] of SEARCHES) {
    const [seconds, { tried, counterexamples }] = await timed(() =>
      explore(parseScenario(settings), options),
    );
    const found = counterexamples.map(({ finding }) => kindOf(finding));
    measurements.push({
      name: `search from ${name} settings`,
      figures: `${seconds.toFixed(1)} s, ${tried} plans, ${found.length} counter-examples`,
      target: `under 30 s, with ${kinds.join(' and ')}`,
      met: seconds < 30 && kinds.every((kind) => found.includes(kind)),
    });
  }
  return measurements;
}
