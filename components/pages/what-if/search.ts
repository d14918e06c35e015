import { create } from 'zustand';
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

export const useSearch = create<Search | undefined>(() => undefined);
let runs = 0;
let ending = new AbortController();

export function cancelSearch(): void {
  ending.abort();
}

export function startSearch(row: Row, cluster: ClusterOffer): void {
  cancelSearch();
  const own = new AbortController();
  const { signal } = own;
  let search: Search = { row, cluster, phase: 'running' };
  const update = (changes: Partial<Search>): void => {
    search = { ...search, ...changes };
    if (ending === own) useSearch.setState(search, true);
  };
  ending = own;
  const run = runnerOn(cluster.kind, () => `search:${runs++}`);
  explore(row.scenario, { run, cluster, signal, onProgress: (exploration) => update({ exploration }) }).then(
    (exploration) => update({ phase: 'done', exploration }),
    (error: Error) =>
      update(signal.aborted ? { phase: 'cancelled' } : { phase: 'failed', error: error.message }),
  );
}
