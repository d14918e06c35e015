import { range } from '@/lib/range';

/** At most `count` round whole numbers from 0 to `max`. */
export function roundTicks(max: number, count: number): number[] {
  const least = Math.max(1, max / (Math.max(2, count) - 0.01));
  const power = 10 ** Math.floor(Math.log10(least));
  const step = ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
  return range(0, Math.floor(max / step)).map((index) => index * step);
}

const ROUND_ENDS = [1, 1.5, 2, 3, 4, 6, 8];

/** A live axis grows in leaps, which is calmer to watch and far less to draw. A finished one fits its data. */
export function axisEnd(highest: number, live: boolean): number {
  if (!live) return highest;
  const power = 10 ** Math.floor(Math.log10(highest));
  return (ROUND_ENDS.find((factor) => factor * power >= highest) ?? 10) * power;
}
