import type { RunEvent } from '@/lib/events/types';
import type { RunTrial } from '@/lib/explore/trial';
import { RunView } from '@/lib/view/run-view';
import type { Cluster } from '@/server/cluster/cluster';
import { runScenario } from './run';

/** Runs for the search and the matrix, in this process. */
export function trialsOn(cluster: Cluster): RunTrial {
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
