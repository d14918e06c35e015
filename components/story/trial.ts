import { runInLab } from '@/components/lab/actions';
import type { Run } from '@/components/run/run-follower';
import { Store, useStore } from '@/components/shell/store';
import type { ClusterKind } from '@/lib/events/types';
import type { Cure } from '@/lib/story/cure';

/** A proposed cure, put to the test. */
export interface Trial {
  before: Run;
  message: number;
  cure: Cure;
}

const latest = new Store<{ trial?: Trial }>({});

export function startTrial(trial: Trial, cluster: ClusterKind): void {
  latest.update({ trial });
  runInLab(trial.cure.scenario, cluster);
}

/** The trial that this run was started for, if any. */
export function useTrial(run: Run | undefined): Trial | undefined {
  const { trial } = useStore(latest);
  return trial && run?.asked === trial.cure.scenario ? trial : undefined;
}
