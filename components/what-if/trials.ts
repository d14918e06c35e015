import pLimit from 'p-limit';
import { connection, seatToken } from '@/components/run/connection';
import { type Run, RunFollower } from '@/components/run/run-follower';
import type { ClusterKind } from '@/lib/events/types';
import type { RunTrial, Trial } from '@/lib/explore/trial';
import { LIMITS } from '@/lib/limits';
import type { Scenario } from '@/lib/scenario/types';

/** The server refuses a seat in a room more waiting runs than this. */
const seatShare = pLimit(LIMITS.seatRunsWaiting);

/** Told of a run's place in the server's queue, and of none once its turn has come. */
type OnPlace = (scenario: Scenario, place: number | undefined) => void;

/** Runs for the search and the matrix. */
export function trialsOn(cluster: ClusterKind, onPlace?: OnPlace): RunTrial {
  const run = onServer(cluster, onPlace);
  return seatToken() ? (scenario, signal) => seatShare(run, scenario, signal) : run;
}

/** The server may forget each run as soon as it is here. */
function onServer(cluster: ClusterKind, onPlace?: OnPlace): RunTrial {
  return (scenario, signal) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => {
        signal.removeEventListener('abort', cancel);
        follower.abandon();
      };
      const cancel = (): void => {
        leave();
        reject(signal.reason);
      };
      let place: number | undefined;
      const follower = new RunFollower(connection().socket, (run) => {
        const now = run?.phase === 'waiting' ? run.place : undefined;
        if (now !== place) onPlace?.(scenario, now);
        place = now;
        if (run?.result && run.view) resolve({ result: run.result, view: run.view });
        else if (!run || run.error) reject(new Error(run?.error?.message));
        else return;
        leave();
      });
      signal.addEventListener('abort', cancel);
      void follower.start({ scenario, stream: false, cluster });
    });
}

export function finishedRun({ result, view }: Trial): Run {
  return { phase: 'judged', view, result, stream: false, armed: [] };
}
