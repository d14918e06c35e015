import type { ClockKind } from '@/lib/core/events/types';
import { parseScenario } from '@/lib/core/scenario/parse';
import { kindOf } from '@/lib/explain/diagnosis/diagnose';
import { defaultBudget, type ExploreOptions, explore } from '@/lib/features/explore/explore';
import { cellScenario } from '@/lib/features/matrix/columns';
import { type Cell, runCells } from '@/lib/features/matrix/matrix';
import { firstLayoutOf } from '@/lib/features/matrix/sides';
import { cellWords } from '@/lib/features/matrix/wording';
import { translatorFor } from '@/lib/i18n';
import { range } from '@/lib/range';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { type Measurement, median } from './measurement';

const FASTER = 10;
const FILLS = 15;

function on(clock: ClockKind): ExploreOptions {
  const cluster = embeddedCluster();
  const ground = { kind: cluster.kind, brokerFaults: cluster.brokerFaults, clock };
  return { run: runnerOn(cluster, clock), cluster: ground, signal: new AbortController().signal };
}

async function timed<Result>(work: () => Promise<Result>): Promise<[seconds: number, Result]> {
  const startedAt = performance.now();
  const result = await work();
  return [(performance.now() - startedAt) / 1000, result];
}

/** It is filled again and again, as when it follows a user's changes. Node compiles the code during the first fills. */
export async function matrix(): Promise<Measurement[]> {
  const { rows, columns } = firstLayoutOf('producer');
  const scenarios = rows.flatMap((row) => columns.map((column) => cellScenario(row.scenario, column)));
  const fill = (clock: ClockKind): Promise<[number, Cell[]]> => timed(() => runCells(scenarios, on(clock)));
  await fill('real');
  const [real, realCells] = await fill('real');
  const [cold, cells] = await fill('simulated');
  const later: number[] = [];
  for (const _ of range(1, FILLS)) later.push((await fill('simulated'))[0]);
  const simulated = median(later);
  const said = (cell: Cell | undefined): string => cellWords(translatorFor('en'), cell).counted;
  const amiss = cells.flatMap((cell, index) => {
    if (cell.state !== 'not-judged' && said(cell) === said(realCells[index])) return [];
    const row = rows[Math.floor(index / columns.length)]?.preset;
    return `${row} with ${scenarios[index]?.faults[0]?.kind}: "${said(cell)}", really "${said(realCells[index])}"`;
  });
  return [
    {
      name: `matrix of ${rows.length} by ${columns.length}`,
      figures: `${simulated.toFixed(2)} s (the first time ${cold.toFixed(2)} s) against ${real.toFixed(1)} s on the real clock, ${(real / simulated).toFixed(1)} times as fast; ${amiss.join('; ') || 'the same cells'}`,
      target: `${FASTER} times as fast, and the same cells`,
      met: real >= FASTER * simulated && amiss.length === 0,
    },
  ];
}

const IDEMPOTENT = { producer: { 'enable.idempotence': true } };

const SEARCHES: [name: string, settings: object, kinds: string[]][] = [
  ['idempotent', IDEMPOTENT, ['duplicated successor-repeats', 'lost kafkajs-sequence-reused']],
  ['un-awaited', { ...IDEMPOTENT, application: { awaitEachSend: false } }, ['lost kafkajs-sequence-reused']],
  ['acks=1', { producer: { acks: 1 } }, ['lost failover']],
];

/** With these settings no plan is too slow for the real clock, so both clocks try the very same ones. */
const BUDGET = { ...defaultBudget({ kind: 'embedded', clock: 'simulated' }), seconds: 600 };

/** The time runs until the last plan has its verdict, since the clocks repeat what they find unequally often. */
async function searchOn(clock: ClockKind, settings: object): Promise<{ rate: number; found: string[] }> {
  const startedAt = performance.now();
  let triedAt: number | undefined;
  const { tried, counterexamples } = await explore(parseScenario(settings), {
    ...on(clock),
    budget: BUDGET,
    onProgress: ({ tried, notJudged }) => {
      if (tried + notJudged === BUDGET.plans) triedAt ??= performance.now();
    },
  });
  return {
    rate: (1000 * tried) / ((triedAt ?? performance.now()) - startedAt),
    found: counterexamples.map(({ finding }) => kindOf(finding)),
  };
}

export async function search(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const [name, settings, kinds] of SEARCHES) {
    const real = await searchOn('real', settings);
    const { rate, found } = await searchOn('simulated', settings);
    measurements.push({
      name: `search of ${BUDGET.plans} plans from ${name} settings`,
      figures: `${rate.toFixed(0)} plans a second against ${real.rate.toFixed(1)} on the real clock, ${(rate / real.rate).toFixed(1)} times as many; ${found.length} counter-examples against ${real.found.length}`,
      target: `${FASTER} times as many, with ${kinds.join(' and ')}`,
      met: rate >= FASTER * real.rate && kinds.every((kind) => found.includes(kind)),
    });
  }
  return measurements;
}
