import pLimit from 'p-limit';
import { connection, seatToken } from '@/components/run/connection';
import { type Run, RunFollower } from '@/components/run/run-follower';
import type { ClusterKind } from '@/lib/events/types';
import type { RunTrial, Trial } from '@/lib/explore/trial';
import { LIMITS } from '@/lib/limits';

/** The server refuses a seat in a room more waiting runs than this. */
const seatShare = pLimit(LIMITS.seatRunsWaiting);

/** Runs for the search and the matrix. */
export function trialsOn(cluster: ClusterKind): RunTrial {
  const run = onServer(cluster);
  return seatToken() ? (scenario, signal) => seatShare(run, scenario, signal) : run;
}

/** The server may forget each run as soon as it is here. */
function onServer(cluster: ClusterKind): RunTrial {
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
      const follower = new RunFollower(connection().socket, (run) => {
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
