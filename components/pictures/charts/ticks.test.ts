import { expect, test } from 'vitest';
import { axisEnd } from './ticks';

test('a live axis ends at the next round number, and a finished one at its data', () => {
  const highest = [1, 4, 5, 4000, 4001, 8001, 15_001];
  expect(highest.map((value) => axisEnd(value, true))).toEqual([1, 4, 6, 4000, 6000, 10_000, 20_000]);
  expect(highest.map((value) => axisEnd(value, false))).toEqual(highest);
});
