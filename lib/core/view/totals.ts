import type { Counters } from '@/lib/core/judge/types';
import { Pace } from './pace';

const TOTALS = {
  retries: (counters) => counters.retries,
  duplicated: (counters) => counters.duplicated,
  deduplicated: (counters) => counters.deduplicated,
  lost: (counters) => counters.lost,
  outputTwice: (counters) => counters.output?.duplicated ?? 0,
  notInOutput: (counters) => counters.output?.lost ?? 0,
  bookedTwice: (counters) => counters.ledger?.duplicated ?? 0,
  neverBooked: (counters) => counters.ledger?.lost ?? 0,
} satisfies Record<string, (counters: Counters) => number>;

export type TotalName = keyof typeof TOTALS;

export interface Step {
  t: number;
  value: number;
}

const NAMES = Object.keys(TOTALS) as TotalName[];

/** The judge's counters over time: one step for each change. */
export class Totals {
  private readonly steps = new Map<TotalName, Step[]>(NAMES.map((name) => [name, [{ t: 0, value: 0 }]]));

  add(t: number, counters: Counters): void {
    for (const [name, steps] of this.steps) {
      const value = TOTALS[name](counters);
      if (value !== steps.at(-1)?.value) steps.push({ t, value });
    }
  }

  value(name: TotalName): number {
    return this.steps.get(name)?.at(-1)?.value ?? 0;
  }

  /** From 0 to `now`, with the last step of each of `slots` equal stretches of the time that is shown. */
  series(name: TotalName, now: number, slots: number, pace = new Pace()): Step[] {
    const end = pace.shownAt(now) || 1;
    const slotOf = (step: Step | undefined): number =>
      step ? Math.ceil((pace.shownAt(step.t) / end) * slots) : -1;
    const steps = this.steps.get(name) ?? [];
    const kept = steps.filter((step, index) => slotOf(step) !== slotOf(steps[index + 1]));
    return [...kept, { t: now, value: this.value(name) }];
  }
}
