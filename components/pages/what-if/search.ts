import { create } from 'zustand';
import { usableClusters } from '@/components/state/connection';
import { runnerOn } from '@/components/state/runner';
import type { ClusterOffer } from '@/lib/contract/socket';
import { type Exploration, explore } from '@/lib/features/explore/explore';
import type { Row } from '@/lib/features/matrix/rows';

export interface Search {
  row: Row;
  cluster: ClusterOffer;
  phase: 'running' | 'done' | 'cancelled' | 'failed';
  exploration?: Exploration;
  error?: string;
}

const SHOW_EVERY_MS = 100;

export const useSearch = create<Search | undefined>(() => undefined);
let ending = new AbortController();

export function cancelSearch(): void {
  ending.abort();
}

export function startSearch(row: Row, cluster: ClusterOffer): void {
  cancelSearch();
  const own = new AbortController();
  const { signal } = own;
  let search: Search = { row, cluster, phase: 'running' };
  let shownAt = 0;
  const update = (changes: Partial<Search>): void => {
    search = { ...search, ...changes };
    shownAt = performance.now();
    if (ending === own) useSearch.setState(search, true);
  };
  ending = own;
  const simulating = usableClusters().find(({ clock }) => clock === 'simulated');
  const runners = { run: runnerOn(cluster.kind), simulate: simulating && runnerOn(simulating.kind) };
  const onProgress = (exploration: Exploration): void => {
    const isNews = exploration.counterexamples !== search.exploration?.counterexamples;
    // Hundreds of plans end in a second, and drawing each would slow the search.
    if (isNews || performance.now() - shownAt > SHOW_EVERY_MS) update({ exploration });
    else search = { ...search, exploration };
  };
  explore(row.scenario, { ...runners, cluster, signal, onProgress }).then(
    (exploration) => update({ phase: 'done', exploration }),
    (error: Error) =>
      update(signal.aborted ? { phase: 'cancelled' } : { phase: 'failed', error: error.message }),
  );
}
