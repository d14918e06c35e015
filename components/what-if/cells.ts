import { useServer } from '@/components/run/connection';
import { lazily, Store, useStore } from '@/components/shell/store';
import type { ClusterOffer } from '@/lib/contract/socket';
import { type Column, cellScenario } from '@/lib/matrix/columns';
import { type Cell, runCells } from '@/lib/matrix/matrix';
import type { Row } from '@/lib/matrix/rows';
import { type Grid, isDone } from '@/lib/matrix/wording';
import type { Scenario } from '@/lib/scenario/types';
import { trialsOn } from './trials';

// A cell is kept under its cluster and scenario, so it can never stand under settings that did not give it.

const cells = lazily(() => new Store<Record<string, Cell | undefined>>({}));
let ending = new AbortController();

function keyOf(cluster: ClusterOffer | undefined, scenario: Scenario): string {
  return JSON.stringify([cluster?.kind, scenario]);
}

export function isUnderWay(cell: Cell | undefined): boolean {
  return cell?.state === 'waiting' || cell?.state === 'running';
}

/** The cell of a scenario on the chosen cluster. */
export function useCells(): (scenario: Scenario) => Cell | undefined {
  const { cluster } = useServer();
  const known = useStore(cells());
  return (scenario) => known[keyOf(cluster, scenario)];
}

export function useGrid(rows: Row[], columns: Column[]): Grid {
  const cellOf = useCells();
  return { rows, columns, cellAt: (row, column) => cellOf(cellScenario(row.scenario, column)) };
}

export function scenariosOf(rows: Row[], columns: Column[]): Scenario[] {
  return rows.flatMap((row) => columns.map((column) => cellScenario(row.scenario, column)));
}

/** Runs those that have no answer yet, or with `again` all that are not under way. */
export function fillCells(scenarios: Scenario[], cluster: ClusterOffer, again = false): void {
  const known = cells().get();
  const due = [...new Map(scenarios.map((scenario) => [keyOf(cluster, scenario), scenario]))].filter(
    ([key]) => !isUnderWay(known[key]) && (again || !isDone(known[key])),
  );
  cells().update(Object.fromEntries(due.map(([key]) => [key, { state: 'waiting' }])));
  const onCell = (scenario: Scenario, cell: Cell): void =>
    cells().update({ [keyOf(cluster, scenario)]: cell });
  void runCells(
    due.map(([, scenario]) => scenario),
    {
      run: trialsOn(cluster.kind, (scenario, place) =>
        onCell(scenario, place ? { state: 'waiting', place } : { state: 'running' }),
      ),
      cluster,
      signal: ending.signal,
      onCell,
    },
  );
}

export function cancelCells(): void {
  ending.abort();
  ending = new AbortController();
}
