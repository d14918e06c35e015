import * as z from 'zod';
import { offerUndo, undoably } from '@/components/ui/undo';
import { isOwnClient } from '@/lib/core/events/types';
import { rerunnable } from '@/lib/core/scenario/rerun';
import type { Scenario } from '@/lib/core/scenario/types';
import { writeScenario } from '@/lib/core/scenario/write';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import type { RunView } from '@/lib/core/view/run-view';
import { addRuns } from './history';
import { reporting } from './lab-news';
import type { Run } from './run';
import { isJudged, isUnderWay } from './run';
import type { StartOptions } from './runs';
import { finishUnseen, followRun, resetRun, startRun, useRuns } from './runs';
import { PAGE_SCENARIO, storedScenario } from './scenarios';
import { createStored, stored } from './storage';

export const LAB_SLOT = 'lab';
/** The run that the Lab's is to be compared with, if that tries a cure. */
export const BEFORE_SLOT = 'lab-before';

const storedDraft = stored('session', 'acklab.lab', z.object({ scenario: storedScenario }));
const useLab = createStored(storedDraft, { scenario: PAGE_SCENARIO });

/** The scenario in the Lab's settings. It may break a rule; then it cannot be run. */
export function useDraft(): Scenario {
  return useLab().scenario;
}

function currentDraft(): Scenario {
  return useLab.getState().scenario;
}

/** Whether the settings hold something that no run has had. */
let isEdited = false;

export function setDraft(scenario: Scenario): void {
  isEdited = !isUnderWay(useRuns.getState()[LAB_SLOT]);
  useLab.setState({ scenario });
}

export function removeFromDraft(what: string, left: Partial<Scenario>): void {
  undoably(
    useLab,
    (t) => t('common.removed', { what }),
    () => setDraft({ ...currentDraft(), ...left }),
  );
}

/** Runs that were opened from elsewhere, or have been offered to the history already. */
const handled = new WeakSet<RunView>();

function keepInHistory(run: Run | undefined): void {
  // A run of the user's own client cannot be run again from its scenario, which is what the history is for.
  if (!isJudged(run) || handled.has(run.view) || isOwnClient(run.view.environment)) return;
  const { view } = run;
  handled.add(view);
  void reporting('history.notKept', () =>
    addRuns([{ savedAt: view.judgedAt ?? new Date().toISOString(), view }]),
  );
}

// Whichever page is shown. A run that a reload brought back has been here before.
useRuns.subscribe(({ [LAB_SLOT]: run }) => run?.isRestored || keepInHistory(run));

function put(scenario: Scenario, finished?: JudgedRun): void {
  resetRun(BEFORE_SLOT);
  resetRun(LAB_SLOT, finished);
  useLab.setState({ scenario });
}

/** Lets something else take the Lab. A run under way is judged and kept, and `isWorthUndo` settings can be had back. */
function giveWay(replace: () => void, isWorthUndo: boolean): void {
  const draft = currentDraft();
  const run = useRuns.getState()[LAB_SLOT];
  const wasSending = isUnderWay(run) && Boolean(run?.view);
  const ended = finishUnseen(LAB_SLOT);
  if (wasSending) void ended.then(keepInHistory);
  replace();
  isEdited = false;
  const undo = async (): Promise<void> => {
    const earlier = await ended;
    void finishUnseen(LAB_SLOT).then((later) => later?.isRestored || keepInHistory(later));
    if (isJudged(earlier)) handled.add(earlier.view);
    put(draft, isJudged(earlier) ? earlier : undefined);
  };
  if (wasSending || isWorthUndo)
    offerUndo((t) => t(wasSending ? 'lab.gaveWay.run' : 'lab.gaveWay.settings'), undo, useLab);
}

function differsFromDraft(scenario: Scenario): boolean {
  return writeScenario(scenario) !== writeScenario(currentDraft());
}

/** Shows a scenario in the settings, with its finished run or with none. */
export function openInLab(scenario: Scenario, finished?: JudgedRun): void {
  giveWay(() => put(scenario, finished), differsFromDraft(scenario) && differsFromDraft(PAGE_SCENARIO));
}

/** Shows a finished run, with the settings that would repeat it. None would for a program of the user's. */
export function showInLab(finished: JudgedRun): void {
  const { view, result } = finished;
  openInLab(isOwnClient(view.environment) ? currentDraft() : rerunnable(result.scenario), finished);
}

/** The same for a recording, which does not go into the history. */
export function showRecording(view: RunView): void {
  handled.add(view);
  showInLab({ view, result: view.judge.result() });
}

/** Runs a scenario, and shows it in the settings, so that they always say what is running. */
export function runInLab(scenario: Scenario, options?: StartOptions): void {
  const replace = (): void => {
    resetRun(BEFORE_SLOT);
    useLab.setState({ scenario });
    startRun(LAB_SLOT, scenario, options);
  };
  giveWay(replace, isEdited && differsFromDraft(scenario));
}

/** Shows a run that was started elsewhere. */
export function followInLab(runId: string): void {
  const replace = (): void => {
    resetRun(BEFORE_SLOT);
    followRun(LAB_SLOT, runId);
  };
  giveWay(replace, false);
}
