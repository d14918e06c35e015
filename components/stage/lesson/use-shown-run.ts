import { useMemo, useState } from 'react';
import { Playhead, type Position } from '@/components/panels/playback/playhead';
import { useSkip } from '@/components/panels/playback/skipping';
import { isUnderWay, type Run } from '@/components/state/run';
import { useTicks } from '@/components/ui/use-ticks';
import type { Fault } from '@/lib/core/scenario/types';
import { firstBlow, type Showing } from '@/lib/features/lessons/showing';

export interface ShownRun extends Run {
  pausedAt?: Fault;
}

/** A step's run as far as it is shown. Only the picture pauses, so no time-out runs out meanwhile, on either clock. */
export function useShownRun(run: Run | undefined, showing: Showing): ShownRun | undefined {
  const whole = run?.error ? null : run?.view;
  const playhead = useMemo(() => whole && new Playhead(whole), [whole]);
  const [behind, setBehind] = useState<{ playhead: Playhead; position: Position }>();
  const blow = whole && showing === 'untilFault' ? firstBlow(whole.timeline.events) : undefined;
  const position = showing !== 'whole' && behind?.playhead === playhead ? behind?.position : undefined;
  if (playhead && blow && position?.count !== blow.count)
    setBehind({ playhead, position: playhead.after(blow.count) });
  useTicks(
    (elapsedMs) => {
      if (!playhead || !position) return;
      const next = playhead.later(position.t, elapsedMs);
      setBehind(next.count < playhead.end.count ? { playhead, position: next } : undefined);
    },
    showing === 'onwards' && position !== undefined,
  );
  if (!whole || !playhead || !position) return run;
  return {
    phase: 'running',
    view: playhead.viewAt(position),
    foldedWaitMs: blow ? undefined : whole.pace.waitMsAt(position.t),
    pausedAt: blow && whole.scenario.faults[blow.fault],
  };
}

/** Whether the next click lets the run go on past its fault. That holds from its start, so the button keeps its meaning. */
export function awaitsPlayOn(run: ShownRun | undefined, showing: Showing, faults: Fault[]): boolean {
  return showing === 'untilFault' && faults.length > 0 && isUnderWay(run);
}

/** Ends the pause and the server's playing alike. Undefined if there is nothing to skip. */
export function useSkipShown(
  shown: Run | undefined,
  run: Run | undefined,
  slot: string,
  show: (showing: Showing) => void,
): (() => void) | undefined {
  const skipPlaying = useSkip([slot]);
  if (!skipPlaying && shown === run) return undefined;
  return () => {
    skipPlaying?.();
    show('whole');
  };
}
