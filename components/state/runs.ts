import { z } from 'zod';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { RunCommand, StartRequest } from '@/lib/contract/socket';
import type { Scenario } from '@/lib/core/scenario/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { chosenCluster } from './connection';
import { isUnderWay, type Run } from './run';
import { RunFollower } from './run-follower';
import { socket } from './socket';
import { stored } from './storage';

/** Every run that the tab shows or waits for, each in a named slot. Slots outlast a change of page. */
export const useRuns = create<Record<string, Run | undefined>>(() => ({}));

const followers = new Map<string, RunFollower>();

/** What was put into a slot by `startRun` or `followRun` outlasts a reload too, by its id. */
const storedIds = stored(
  'session',
  'acklab.runs',
  z.object({ runIds: z.record(z.string(), z.string().optional()) }),
);

function storeId(slot: string): void {
  storedIds.write({ runIds: { ...storedIds.read()?.runIds, [slot]: followers.get(slot)?.runId } });
}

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

export function rejoinRuns(): void {
  for (const [slot, runId] of Object.entries(storedIds.read()?.runIds ?? {}))
    if (runId && !followers.has(slot)) occupy(slot).follow(runId);
}

/** Unless told otherwise, it runs as planned, on the chosen cluster. */
export function startRun(
  slot: string,
  scenario: Scenario,
  { stream = false, cluster = chosenCluster()?.kind }: Partial<Omit<StartRequest, 'scenario'>> = {},
): void {
  if (!cluster) return;
  const started = occupy(slot).start({ scenario, stream, cluster, played: true });
  void started.then(() => storeId(slot));
}

/** Shows a run that was started elsewhere. */
export function followRun(slot: string, runId: string): void {
  occupy(slot).follow(runId);
  storeId(slot);
}

export function commandRun(slot: string, command: RunCommand): void {
  void followers.get(slot)?.command(command);
}

/** Empties the slot, or puts a finished run into it. */
export function resetRun(slot: string, finished?: JudgedRun): void {
  vacate(slot);
  storeId(slot);
  if (finished) useRuns.setState({ [slot]: finished });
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
