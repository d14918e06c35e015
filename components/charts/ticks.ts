import { range } from '@/lib/range';

/** At most `count` round whole numbers from 0 to `max`. */
export function roundTicks(max: number, count: number): number[] {
  const least = Math.max(1, max / (Math.max(2, count) - 0.01));
  const power = 10 ** Math.floor(Math.log10(least));
  const step = ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
  return range(0, Math.floor(max / step)).map((index) => index * step);
}
