import { create } from 'zustand';
import { useFragment } from '@/components/ui/use-fragment';
import { getOrAdd } from '@/lib/collections';
import type { TrialRun, TrialUpdate } from '@/lib/contract/trial';
import { viewOfEvents } from '@/lib/core/view/replay';
import type { Dossier, DossierRun } from '@/lib/features/trial/dossier';
import { socket } from './socket';

interface FollowedTrial {
  dossier?: Dossier;
  /** The numbers of the runs that have arrived. */
  arrived: ReadonlySet<number>;
  /** The server has no trial of this id. */
  isUnknown?: boolean;
}

/** In memory only, as is all that a program of the user's did. */
export const useTrial = create<FollowedTrial>(() => ({ arrived: new Set() }));

/** The fragment of the trial's page, or of one of its runs in the Lab. */
export function trialAddress(run?: number): string {
  const trial = new URLSearchParams(location.hash.slice(1)).get('trial') ?? '';
  return `#${new URLSearchParams(run === undefined ? { trial } : { trial, run: String(run) })}`;
}

/** The run that the address names, if it has arrived. */
export function useTrialRun(): DossierRun | undefined {
  const number = Number(new URLSearchParams(useFragment()).get('run'));
  return useTrial(({ dossier }) => dossier?.runOf(number));
}

/** Returns the way to stop. */
export function followTrial(trialId: string): () => void {
  const recorded = new Map<number, TrialRun>();
  const folded = new Map<number, DossierRun>();
  const runOf = (number: number | undefined): DossierRun | undefined => {
    const run = recorded.get(number ?? 0);
    if (!run) return undefined;
    return getOrAdd(folded, run.number, () => {
      const view = viewOfEvents(run.events);
      return { view, result: view.judge.result(), log: run.log, command: run.command };
    });
  };
  const receive = ({ service, trial, run }: TrialUpdate, received: () => void): void => {
    if (run) recorded.set(run.number, run);
    useTrial.setState({ dossier: { service, trial, runOf }, arrived: new Set(recorded.keys()) });
    received();
  };
  const watch = (): void =>
    void socket.emit('trial:watch', { trialId }, ({ ok }) => useTrial.setState({ isUnknown: !ok }));
  useTrial.setState({ arrived: new Set() }, true);
  socket.on('trial:update', receive).on('connect', watch);
  if (socket.connected) watch();
  return () => void socket.off('trial:update', receive).off('connect', watch);
}
