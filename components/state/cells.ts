import { useEffect } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { ClusterOffer } from '@/lib/contract/socket';
import type { Scenario } from '@/lib/core/scenario/types';
import { groundFor } from '@/lib/features/explore/faults';
import { type Column, cellScenario } from '@/lib/features/matrix/columns';
import { type Cell, runCells } from '@/lib/features/matrix/matrix';
import type { Row } from '@/lib/features/matrix/rows';
import { type Grid, isDone } from '@/lib/features/matrix/wording';
import { chosenCluster, useServer } from './connection';
import type { Run } from './run';
import { runnerOn } from './runner';
import { useRuns } from './runs';

// What the matrix makes of its runs. A cell is filed under its cluster and scenario, so it can never stand
// under settings that did not give it. While its run is under way, the same key names the run's slot.
const useCellStore = create<Record<string, Cell | undefined>>(() => ({}));
let ending = new AbortController();

function keyOf(cluster: ClusterOffer | undefined, scenario: Scenario): string {
  return JSON.stringify([cluster?.kind, cluster?.clock, scenario]);
}

export function isPending(cell: Cell | undefined): boolean {
  return cell?.state === 'waiting' || cell?.state === 'running';
}

function placesInQueue(runs: Record<string, Run | undefined>): Record<string, number | undefined> {
  const waiting = Object.entries(runs).filter(([, run]) => run?.phase === 'waiting');
  return Object.fromEntries(waiting.map(([slot, run]) => [slot, run?.place]));
}

/** The cell of a scenario on the chosen cluster. */
export function useCells(): (scenario: Scenario) => Cell | undefined {
  const { cluster } = useServer();
  const cells = useCellStore();
  const places = useRuns(useShallow(placesInQueue));
  return (scenario) => {
    const key = keyOf(cluster, scenario);
    return places[key] ? { state: 'waiting', place: places[key] } : cells[key];
  };
}

export function useGrid(rows: Row[], columns: Column[]): Grid {
  const cellOf = useCells();
  return { rows, columns, cellAt: (row, column) => cellOf(cellScenario(row.scenario, column)) };
}

export function scenariosOf(rows: Row[], columns: Column[]): Scenario[] {
  return rows.flatMap((row) => columns.map((column) => cellScenario(row.scenario, column)));
}

/** Runs those that have no answer yet, or with `again` all that are not under way. */
export function fillCells(scenarios: Scenario[], again = false): void {
  const cluster = chosenCluster();
  if (!cluster) return;
  const slotOf = (scenario: Scenario): string => keyOf(cluster, scenario);
  const cells = useCellStore.getState();
  const due = new Map(scenarios.map((scenario) => [slotOf(scenario), scenario]));
  for (const key of due.keys()) if (isPending(cells[key]) || (!again && isDone(cells[key]))) due.delete(key);
  useCellStore.setState(Object.fromEntries([...due.keys()].map((key) => [key, { state: 'waiting' }])));
  void runCells([...due.values()], {
    run: runnerOn(cluster.kind, slotOf),
    cluster,
    signal: ending.signal,
    onCell: (scenario, cell) => useCellStore.setState({ [slotOf(scenario)]: cell }),
  });
}

/** A simulated run costs next to nothing, so such cells follow their rows and columns unasked. */
export function fillsItself({ scenario }: Row, cluster: ClusterOffer | undefined): boolean {
  return cluster !== undefined && groundFor(cluster, scenario.client).clock === 'simulated';
}

export function useSelfFilling(rows: Row[], columns: Column[]): void {
  const { cluster, mayRun } = useServer();
  useEffect(() => {
    if (mayRun)
      fillCells(
        scenariosOf(
          rows.filter((row) => fillsItself(row, cluster)),
          columns,
        ),
      );
  }, [rows, columns, cluster, mayRun]);
}

export function cancelCells(): void {
  ending.abort();
  ending = new AbortController();
}
