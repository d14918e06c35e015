import { useMemo, useState } from 'react';
import { useTicks } from '@/components/ui/use-ticks';
import { useWindowEvent } from '@/components/ui/use-window-event';
import type { RunEvent } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';
import { Playhead, type Position } from './playhead';

export const SPEEDS = [0.1, 0.5, 1] as const;

/** A presenter's clicker sends the page keys. */
const DIRECTIONS: Record<string, 1 | -1> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const TAKES_ALL_KEYS = 'textarea, select, [role=dialog]';
const TAKES_ARROWS = 'input:not([type=range]), [role=radio]';

export interface Playback {
  /** The run as it stood at the playhead. At the end it is the run's own view, which goes on growing. */
  view: RunView | null;
  /** Null at the end. */
  position: Position | null;
  playing: boolean;
  speed: number;
  setSpeed(speed: number): void;
  toggle(): void;
  step(direction: 1 | -1): void;
  seekTime(t: number): void;
  seekEvent(event: RunEvent): void;
  toEnd(): void;
  hasReached(event: RunEvent): boolean;
}

function useStepKeys(step: Playback['step'], enabled: boolean): void {
  useWindowEvent('keydown', (event) => {
    const direction = DIRECTIONS[event.key];
    if (!enabled || !direction || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
      return;
    const busy = event.key.startsWith('Arrow') ? `${TAKES_ALL_KEYS}, ${TAKES_ARROWS}` : TAKES_ALL_KEYS;
    if (event.target instanceof Element && event.target.closest(busy)) return;
    event.preventDefault();
    step(direction);
  });
}

/** `stops` are the events that stepping visits; with none, it visits every moment. Pausing never pauses the run. */
export function usePlayback(run: RunView | null, stops: readonly RunEvent[]): Playback {
  const playhead = useMemo(() => run && new Playhead(run), [run]);
  const [state, setState] = useState<{ playhead: Playhead; position: Position; playing: boolean }>();
  const [speed, setSpeed] = useState<number>(0.5);
  const own = state?.playhead === playhead ? state : undefined;
  const position = own?.position ?? null;

  const move = (find: (playhead: Playhead) => Position, playing = false): void => {
    if (!playhead) return;
    const next = find(playhead);
    setState(next.count >= playhead.end.count ? undefined : { playhead, position: next, playing });
  };
  const step = (direction: 1 | -1): void => move((head) => head.step(position ?? head.end, direction, stops));
  const toggle = (): void => {
    if (own) setState({ ...own, playing: !own.playing });
    else if (!run?.isGrowing) move((head) => head.atTime(0), true);
    else if (playhead) setState({ playhead, position: playhead.end, playing: false });
  };
  useStepKeys(step, run !== null);
  useTicks(
    (elapsedMs) => move((head) => head.later(position?.t ?? 0, elapsedMs * speed), true),
    own?.playing === true,
  );

  return {
    view: playhead && position ? playhead.viewAt(position) : run,
    position,
    playing: own?.playing ?? run?.isGrowing === true,
    speed,
    setSpeed,
    toggle,
    step,
    seekTime: (t) => move((head) => head.atTime(t)),
    seekEvent: (event) => move((head) => head.atEvent(event)),
    toEnd: () => setState(undefined),
    hasReached: (event) => !playhead || !position || playhead.atEvent(event).count <= position.count,
  };
}
