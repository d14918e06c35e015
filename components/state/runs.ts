import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { RunCommand, StartRequest } from '@/lib/contract/socket';
import type { Scenario } from '@/lib/core/scenario/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { chosenCluster } from './connection';
import { isJudged, isPlaying, isUnderWay, type Run, STARTING } from './run';
import { RunFollower } from './run-follower';
import type { Shown } from './shown-runs';
import { loadShown, noteJudged, noteShown, shownSlots } from './shown-runs';
import { socket } from './socket';

/** Every run that the tab shows or waits for, each in a named slot. Slots outlast a change of page. */
export const useRuns = create<Record<string, Run | undefined>>(() => ({}));

const followers = new Map<string, RunFollower>();

/** Cancels the slot's earlier run, if that is still under way. */
export function occupy(slot: string): RunFollower {
  followers.get(slot)?.abandon();
  const follower = new RunFollower(socket, (run) => useRuns.setState({ [slot]: run }));
  followers.set(slot, follower);
  return follower;
}

export function vacate(slot: string): void {
  followers.get(slot)?.abandon();
  followers.delete(slot);
  useRuns.setState(({ [slot]: _left, ...others }) => others, true);
}

/** What is in such a slot outlasts a reload. */
function occupyLastingly(slot: string): RunFollower {
  const follower = occupy(slot);
  const { show } = follower;
  follower.show = (run): void => {
    const { runId } = follower;
    if (isJudged(run)) noteJudged(slot, run.view, runId);
    else if (run && !run.view) noteShown(slot, { runId, underWay: true });
    show(run);
  };
  return follower;
}

async function rejoin(slot: string, { runId, underWay, recording }: Shown): Promise<void> {
  if (recording) {
    const loading = { ...STARTING };
    useRuns.setState({ [slot]: loading });
    const judged = await loadShown(recording);
    if (useRuns.getState()[slot] !== loading) return;
    useRuns.setState({ [slot]: judged && { ...judged, isRestored: true } });
    if (judged) return;
  }
  if (runId) occupyLastingly(slot).follow(runId, underWay);
}

export function rejoinRuns(): void {
  for (const [slot, shown] of Object.entries(shownSlots()))
    if (!followers.has(slot)) void rejoin(slot, shown);
}

export interface StartOptions extends Partial<Pick<StartRequest, 'stream' | 'cluster'>> {
  outlastsReload?: boolean;
}

/** Unless told otherwise, it runs as planned, on the chosen cluster. */
export function startRun(
  slot: string,
  scenario: Scenario,
  { stream = false, cluster = chosenCluster()?.kind, outlastsReload = true }: StartOptions = {},
): void {
  if (!cluster) return;
  void (outlastsReload ? occupyLastingly : occupy)(slot).start({ scenario, stream, cluster, played: true });
}

/** Shows a run that was started elsewhere. */
export function followRun(slot: string, runId: string): void {
  occupyLastingly(slot).follow(runId);
}

export function commandRun(slot: string, command: RunCommand): void {
  void followers.get(slot)?.command(command);
}

/** Empties the slot, or puts a finished run into it. */
export function resetRun(slot: string, finished?: JudgedRun): void {
  vacate(slot);
  if (finished) {
    noteJudged(slot, finished.view);
    useRuns.setState({ [slot]: { view: finished.view, result: finished.result } });
  } else noteShown(slot, {});
}

/** Frees the slot, and brings the run in it to its verdict out of sight: a stream is stopped, a played run skipped. */
export function finishUnseen(slot: string): Promise<Run | undefined> {
  const run = useRuns.getState()[slot];
  const follower = followers.get(slot);
  if (!follower || !run?.view || !isUnderWay(run)) return Promise.resolve(run);
  followers.delete(slot);
  if (run.stream || isPlaying(run)) void follower.command({ type: run.stream ? 'stop' : 'skip' });
  return new Promise((resolve) => {
    follower.show = (now): void => {
      if (isUnderWay(now)) return;
      follower.abandon();
      resolve(now);
    };
  });
}

/** Waits for the end of the slot's run, and vacates the slot. Gives nothing if the run has left it before. */
export async function takeRun(slot: string): Promise<Run | undefined> {
  const ended = await new Promise<Run | undefined>((resolve) => {
    const unsubscribe = useRuns.subscribe(({ [slot]: run }) => {
      if (isUnderWay(run)) return;
      unsubscribe();
      resolve(run);
    });
  });
  vacate(slot);
  return ended;
}

export function useRun(slot: string): Run | undefined {
  return useRuns((runs) => runs[slot]);
}

/** For controls, which need no drawing while a stream only grows: the same object until anything else changes. */
export function useSteadyRun(slot: string): Run | undefined {
  return useRuns(useShallow(({ [slot]: run }) => run && { ...run, scenario: run.view?.scenario }));
}
