import type { Pace } from '@/lib/core/view/pace';
import type { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';

function roundStep(max: number, count: number): number {
  const least = Math.max(1, max / (Math.max(2, count) - 0.01));
  const power = 10 ** Math.floor(Math.log10(least));
  return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}

/** At most `count` round whole numbers from 0 to `max`. */
export function roundTicks(max: number, count: number): number[] {
  const step = roundStep(max, count);
  return range(0, Math.floor(max / step)).map((index) => index * step);
}

/** Where on an axis of shown time the ticks stand: at round times of the run, and never inside a fold. */
export function timeTicks(pace: Pace, endMs: number, count: number): number[] {
  if (pace.waits.length === 0) return roundTicks(endMs, count);
  const apart = endMs / (Math.max(2, count) + 0.5);
  const step = Math.min(1000, roundStep(endMs, count));
  const ticks: number[] = [];
  for (let t = 0; pace.shownAt(t) <= endMs; ) {
    ticks.push(pace.shownAt(t));
    t = Math.ceil(pace.timeAt(pace.shownAt(t) + apart) / step) * step;
    t = pace.waitAt(t)?.to ?? t;
  }
  return ticks;
}

const ROUND_ENDS = [1, 1.5, 2, 3, 4, 6, 8];

/** A live axis grows in leaps, which is calmer to watch and far less to draw. A finished one fits its data. */
export function axisEnd(highest: number, live: boolean): number {
  if (!live) return highest;
  const power = 10 ** Math.floor(Math.log10(highest));
  return (ROUND_ENDS.find((factor) => factor * power >= highest) ?? 10) * power;
}

/** A young run grows into an axis of this length, so that its first moments do not jump about. */
export const SHORTEST_LIVE_AXIS_MS = 4000;

/** In the time that is shown. */
export function timeAxisEnd(view: RunView | null): number {
  const least = view?.settled ? 1 : SHORTEST_LIVE_AXIS_MS;
  return axisEnd(Math.max(least, view?.pace.shownAt(view.now) ?? 0), view?.settled === false);
}
