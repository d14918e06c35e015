import { useMemo } from 'react';
import { z } from 'zod';
import { recall, remember } from '@/components/shell/storage';
import { lazily, Store, useStore } from '@/components/shell/store';
import type { RunCommand, StartRequest } from '@/lib/contract/socket';
import { connection } from './connection';
import { type Run, RunFollower } from './run-follower';

// A page names a slot for each run that it shows. Slots outlast a change of page and, by their run ids, a reload.

const KEY = 'acklab.runs';
const followers = new Map<string, RunFollower>();

type Runs = Record<string, Run | undefined>;

function keepRunIds(): void {
  const runIds = Object.fromEntries([...followers].map(([slot, { runId }]) => [slot, runId]));
  remember('session', KEY, { version: 1, runIds });
}

function occupy(store: Store<Runs>, slot: string): RunFollower {
  followers.get(slot)?.abandon();
  const follower = new RunFollower(connection().socket, (run) => store.update({ [slot]: run }));
  followers.set(slot, follower);
  return follower;
}

const runs = lazily(() => {
  const store = new Store<Runs>({});
  const kept = recall('session', KEY, z.object({ runIds: z.record(z.string(), z.string()) }));
  for (const [slot, runId] of Object.entries(kept?.runIds ?? {})) occupy(store, slot).follow(runId);
  return store;
});

export function useRuns(): Runs {
  return useStore(runs());
}

export function useRun(slot: string): Run | undefined {
  return useRuns()[slot];
}

/** For controls, which need no drawing while a stream only grows: the same object until anything else changes. */
export function useSteadyRun(run: Run | undefined): Run | undefined {
  const { phase, view, armed, hold, place, result, error, refusal } = run ?? {};
  return useMemo(() => run, [phase, view, view?.scenario, armed, hold, place, result, error, refusal]);
}

/** Cancels the slot's earlier run, if that is still under way. */
export function startRun(slot: string, request: StartRequest): void {
  void occupy(runs(), slot).start(request).then(keepRunIds);
}

/** Shows a run that was started elsewhere. */
export function followRun(slot: string, runId: string): void {
  occupy(runs(), slot).follow(runId);
  keepRunIds();
}

export function commandRun(slot: string, command: RunCommand): void {
  void followers.get(slot)?.command(command);
}

/** Empties the slot, or puts a finished run into it. */
export function resetRun(slot: string, finished?: Run): void {
  const store = runs();
  followers.get(slot)?.abandon();
  followers.delete(slot);
  keepRunIds();
  store.update({ [slot]: finished });
}
