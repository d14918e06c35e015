import { lazily, Store, useStore } from '@/components/shell/store';
import type { ClusterOffer } from '@/lib/contract/socket';
import { type Exploration, explore } from '@/lib/explore/explore';
import type { Row } from '@/lib/matrix/rows';
import { trialsOn } from './trials';

export interface Search {
  row: Row;
  cluster: ClusterOffer;
  phase: 'running' | 'done' | 'cancelled' | 'failed';
  exploration?: Exploration;
  error?: string;
}

const latest = lazily(() => new Store<{ search?: Search }>({}));
let ending = new AbortController();

export function useSearch(): Search | undefined {
  return useStore(latest()).search;
}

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
    if (ending === own) latest().update({ search });
  };
  ending = own;
  const onProgress = (exploration: Exploration): void => update({ exploration });
  explore(row.scenario, { run: trialsOn(cluster.kind), cluster, signal, onProgress }).then(
    (exploration) => update({ phase: 'done', exploration }),
    (error: Error) =>
      update(signal.aborted ? { phase: 'cancelled' } : { phase: 'failed', error: error.message }),
  );
}
