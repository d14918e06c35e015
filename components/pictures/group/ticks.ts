import { firstIndex } from '@/lib/collections';
import type { Stretch } from './collect';
import { type Placed, TICK_PITCH } from './layout';
import type { Scale } from './scale';

/** It stands for these events, of which a fast run has many to a tick. */
export interface Tick extends Stretch {
  x: number;
}

/** The free parts of a lane, each with the events that it lies between. */
export function gapsOf(
  lane: Placed[],
  { first, last }: Stretch,
  width: number,
): (Stretch & Record<'left' | 'right', number>)[] {
  return [undefined, ...lane].map((before, place) => ({
    left: before?.right ?? 0,
    right: lane[place]?.x ?? width,
    first: before ? before.mark.index + 0.25 : first,
    last: (lane[place]?.mark.index ?? last + 1) - 0.25,
  }));
}

/** Puts routine events into a lane's gaps. While there is room each has a tick of its own, as near its moment as can be. */
export function ticksOf(indexes: number[], gaps: ReturnType<typeof gapsOf>, scale: Scale): Tick[] {
  const ticks: Tick[] = [];
  const after = (index: number): number => firstIndex(indexes, (one) => one > index);
  for (const { left, right, first, last } of gaps) {
    const end = after(last);
    const slots = Math.floor((right - left + 0.01) / TICK_PITCH);
    for (let slot = 0, next = after(first); slot < slots && next < end; slot++) {
      const x = left + slot * TICK_PITCH;
      const [remaining, free] = [end - next, slots - slot];
      const due = free === 1 ? end : Math.min(end, after(scale.indexAt(x + TICK_PITCH)));
      if (due <= next && remaining !== free) continue;
      const upTo = remaining <= free ? next + 1 : due;
      ticks.push({ x: x + TICK_PITCH / 2, first: indexes[next] ?? 0, last: indexes[upTo - 1] ?? 0 });
      next = upTo;
    }
  }
  return ticks;
}
