import { useEffect } from 'react';
import { isJudged, type Run, STARTING } from '@/components/state/run';
import { occupy, takeRun, useRuns, vacate } from '@/components/state/runs';
import type { RunView } from '@/lib/core/view/run-view';
import { SPOTLIGHT } from '@/lib/features/rooms/room';
import type { RoomView } from '@/lib/features/rooms/views';

export function roomSlotOf(runId: string | undefined): string {
  return `room:${runId}`;
}

/** One of the room's own runs, live or as the server has kept it. */
export function useRoomRun(runId: string | undefined): Run | undefined {
  const slot = roomSlotOf(runId);
  useEffect(() => {
    if (!runId) return;
    occupy(slot).follow(runId);
    return () => vacate(slot);
  }, [slot, runId]);
  return useRuns((runs) => (runId && !(slot in runs) ? STARTING : runs[slot]));
}

let fetches = 0;

/** The judged runs of the room's steps, by question. */
export async function judgedViews({ runs }: RoomView): Promise<Map<string, RunView>> {
  const fetched = Object.entries(runs).map(async ([key, runId]) => {
    if (key === SPOTLIGHT) return [];
    const slot = `handout:${fetches++}`;
    occupy(slot).follow(runId);
    const run = await takeRun(slot);
    return isJudged(run) ? [[key, run.view] as const] : [];
  });
  return new Map((await Promise.all(fetched)).flat());
}
