import { z } from 'zod';
import type { ClusterKind } from '@/lib/core/events/types';
import { rerunnable } from '@/lib/core/scenario/rerun';
import type { Scenario } from '@/lib/core/scenario/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { resetRun, startRun } from './runs';
import { PAGE_SCENARIO, storedScenario } from './scenarios';
import { createStored, stored } from './storage';

export const LAB_SLOT = 'lab';

const storedDraft = stored('session', 'acklab.lab', z.object({ scenario: storedScenario }));
const useLab = createStored(storedDraft, { scenario: PAGE_SCENARIO });

/** The scenario in the Lab's settings. It may break a rule; then it cannot be run, and a reload forgets it. */
export function useDraft(): Scenario {
  return useLab().scenario;
}

export function currentDraft(): Scenario {
  return useLab.getState().scenario;
}

export function setDraft(scenario: Scenario): void {
  useLab.setState({ scenario });
}

/** Shows a scenario in the settings, with its finished run or with none. */
export function openInLab(scenario: Scenario, finished?: JudgedRun): void {
  setDraft(scenario);
  resetRun(LAB_SLOT, finished);
}

/** Shows a finished run, with the settings that would repeat it. */
export function showInLab(finished: JudgedRun): void {
  openInLab(rerunnable(finished.result.scenario), finished);
}

/** Runs a scenario as planned, and shows it in the settings, so that they always say what is running. */
export function runInLab(scenario: Scenario, cluster?: ClusterKind): void {
  setDraft(scenario);
  startRun(LAB_SLOT, scenario, { cluster });
}
