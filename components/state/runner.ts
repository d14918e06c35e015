import pLimit from 'p-limit';
import type { ClusterKind } from '@/lib/core/events/types';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Runner } from '@/lib/core/view/judged-run';
import { LIMITS } from '@/lib/limits';
import { isJudged } from './run';
import { occupy, takeRun, vacate } from './runs';
import { useSeat } from './seat';

/** The server refuses a seat in a room more waiting runs than this. */
const seatShare = pLimit(LIMITS.seatRunsWaiting);

let slots = 0;
const newSlot = (): string => `unwatched:${slots++}`;

/** Runs that nobody watches. Each has a slot until it ends, and then the server may forget it. */
export function runnerOn(cluster: ClusterKind, slotOf: (scenario: Scenario) => string = newSlot): Runner {
  const run: Runner = async (scenario, signal, order) => {
    signal.throwIfAborted();
    const slot = slotOf(scenario);
    const cancel = (): void => vacate(slot);
    signal.addEventListener('abort', cancel);
    void occupy(slot).start({ scenario, stream: false, cluster, played: false, order });
    const ended = await takeRun(slot);
    signal.removeEventListener('abort', cancel);
    if (isJudged(ended)) return ended;
    signal.throwIfAborted();
    throw new Error(ended?.error?.message);
  };
  return useSeat.getState().token ? (...request) => seatShare(run, ...request) : run;
}
