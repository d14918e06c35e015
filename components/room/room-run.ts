import { useEffect, useState } from 'react';
import { connection } from '@/components/run/connection';
import { isUnderWay, type Run, RunFollower } from '@/components/run/run-follower';

const STARTING: Run = { phase: 'starting', view: null, stream: false, armed: [] };

/** One of the room's own runs, live or as the server has kept it. */
export function useRoomRun(runId: string | undefined): Run | undefined {
  const [shown, setShown] = useState<{ runId: string; run: Run | undefined }>();
  useEffect(() => {
    if (!runId) return;
    const follower = new RunFollower(connection().socket, (run) => setShown({ runId, run }));
    follower.follow(runId);
    return () => follower.abandon();
  }, [runId]);
  if (!runId) return undefined;
  return shown?.runId === runId ? shown.run : STARTING;
}

export function finishedRoomRun(runId: string): Promise<Run | undefined> {
  return new Promise((resolve) => {
    new RunFollower(connection().socket, (run) => isUnderWay(run) || resolve(run)).follow(runId);
  });
}
