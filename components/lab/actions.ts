import { isUnderWay, type Run } from '@/components/run/run-follower';
import { commandRun, resetRun, startRun } from '@/components/run/runs';
import type { ClusterKind } from '@/lib/events/types';
import { rerunnable } from '@/lib/scenario/rerun';
import { producerProblems } from '@/lib/scenario/rules';
import type { Scenario, Settings } from '@/lib/scenario/types';
import { LAB_SLOT, setDraft } from './draft';

function settingsOf({ producer, application, network }: Settings): Settings {
  return { producer, application, network };
}

/** A run under way takes the new settings too, unless a client would refuse them. */
export function editDraft(before: Scenario, after: Scenario, run: Run | undefined): void {
  // An expected verdict belongs to the settings that it was written for.
  setDraft({ ...after, expect: {} });
  const settings = settingsOf(after);
  const sending = isUnderWay(run) && run?.phase !== 'stopping' && run?.phase !== 'healing';
  const changed = JSON.stringify(settings) !== JSON.stringify(settingsOf(before));
  if (changed && sending && producerProblems(after.producer).length === 0) {
    commandRun(LAB_SLOT, { type: 'change', settings });
  }
}

/** Runs a scenario as planned, and shows it in the settings, so that they always say what is running. */
export function runInLab(scenario: Scenario, cluster: ClusterKind): void {
  setDraft(scenario);
  startRun(LAB_SLOT, { scenario, stream: false, cluster });
}

/** Shows a finished run, with its settings. */
export function showInLab(run: Run): void {
  if (run.result) setDraft(rerunnable(run.result.scenario));
  resetRun(LAB_SLOT, run);
}
