import { expect, test } from 'vitest';
import { Pace } from './pace';

test('only long waits are folded, and shown time leads back to the time of the run', () => {
  const pace = new Pace();
  pace.add(0, 3000);
  pace.add(3000, 33_000);
  pace.add(34_000, 634_000);
  const times = [0, 3000, 18_000, 33_000, 34_000, 334_000, 635_000];
  const shown = times.map((t) => pace.shownAt(t));
  expect(shown).toEqual([0, 3000, 3750, 4500, 5500, 6250, 8000]);
  expect(shown.map((at) => pace.timeAt(at))).toEqual(times);
  expect([3000, 3001, 33_000, 40_000].map((t) => pace.waitMsAt(t))).toEqual([
    undefined,
    30_000,
    undefined,
    600_000,
  ]);
});
