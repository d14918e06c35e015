import { expect, test } from 'vitest';
import { Pace } from '@/lib/core/view/pace';
import { axisEnd, timeTicks } from './ticks';

test('a live axis ends at the next round number, and a finished one at its data', () => {
  const highest = [1, 4, 5, 4000, 4001, 8001, 15_001];
  expect(highest.map((value) => axisEnd(value, true))).toEqual([1, 4, 6, 4000, 6000, 10_000, 20_000]);
  expect(highest.map((value) => axisEnd(value, false))).toEqual(highest);
});

test('no tick stands inside a fold, where it would name a time at which nothing is drawn', () => {
  const pace = new Pace();
  pace.add(2867, 32_900);
  const times = timeTicks(pace, pace.shownAt(35_830), 4).map((shown) => Math.round(pace.timeAt(shown)));
  expect(times).toEqual([0, 2000, 32_900, 35_000]);
});
