import type { RunEvent } from '@/lib/core/events/types';
import type { Runner } from '@/lib/core/view/judged-run';
import { RunView } from '@/lib/core/view/run-view';
import type { Cluster } from '@/server/cluster/cluster';
import { runScenario } from './run';

/** Runs for the search and the matrix, in this process. */
export function runnerOn(cluster: Cluster): Runner {
  return async (scenario, signal) => {
    let view!: RunView;
    const onEvent = (event: RunEvent): void => {
      if (event.type === 'started') view = new RunView(event);
      else view.add(event);
    };
    // Each run listens to a signal of its own, since Node warns of more than ten listeners on one.
    const result = await runScenario(scenario, { cluster, onEvent, signal: AbortSignal.any([signal]) });
    return { result, view };
  };
}
