import { type ClientId, isChildClient } from '@/lib/core/clients/types';
import type { ClockKind, RunEvent } from '@/lib/core/events/types';
import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Runner } from '@/lib/core/view/judged-run';
import { RunView } from '@/lib/core/view/run-view';
import type { Cluster } from '@/server/cluster/cluster';
import { type SimulationOptions, simulate } from './simulate';

export interface PlannedRunOptions extends Pick<SimulationOptions, 'order' | 'onEvent' | 'signal'> {
  cluster: Cluster;
  clock?: ClockKind;
  onProgress?(line: string): void;
}

export function clockFor(
  { kind }: Pick<Cluster, 'kind'>,
  asked: ClockKind = 'simulated',
  client: ClientId = 'kafkajs',
): ClockKind {
  return kind === 'embedded' && !isChildClient(client) ? asked : 'real';
}

export async function runPlanned(scenario: Scenario, options: PlannedRunOptions): Promise<RunResult> {
  const { cluster, clock, order, onEvent, onProgress, signal } = options;
  if (clockFor(cluster, clock, scenario.client) === 'simulated')
    return simulate(scenario, { order, onEvent, signal });
  // Loaded only now, so that a command which simulates does not load KafkaJS in two threads.
  const { runScenario } = await import('@/server/run/run');
  return runScenario(scenario, { cluster, onEvent, onProgress, signal });
}

/** Runs for the search and the matrix. */
export function runnerOn(cluster: Cluster, clock?: ClockKind): Runner {
  return async (scenario, searching, order) => {
    let view!: RunView;
    const onEvent = (event: RunEvent): void => {
      if (event.type === 'started') view = new RunView(event);
      else view.add(event);
    };
    // Each run listens to a signal of its own, since Node warns of more than ten listeners on one.
    const signal = AbortSignal.any([searching]);
    const result = await runPlanned(scenario, { cluster, clock, order, onEvent, signal });
    return { result, view };
  };
}
