import { rerunnable } from '@/lib/core/scenario/rerun';
import type { Expectation, Scenario } from '@/lib/core/scenario/types';
import type { RunResult, Verdict } from './types';

/** More would carry the file past a scenario's size limit. */
const MOST_EXPECTED = 2000;

/** An `expect` that all these verdicts meet. A list on which they differ, or a very long one, is left open. */
export function expectationOf(verdicts: Verdict[]): Expectation {
  const [first, ...others] = verdicts as unknown as Record<string, Record<string, number[]> | null>[];
  const parts = Object.entries(first ?? {}).flatMap(([part, lists]) => {
    const expected = Object.entries(lists ?? {}).flatMap(([list, messages]) => {
      const differs = others.some((other) => other[part]?.[list]?.join() !== messages.join());
      if (differs || messages.length > MOST_EXPECTED) return [[list, 'any']];
      return messages.length > 0 ? [[list, messages]] : [];
    });
    return lists ? [[part, Object.fromEntries(expected)]] : [];
  });
  return Object.fromEntries(parts);
}

/**
 * The run as a scenario, as yet without an `expect`. A fault that never fired is left out, because
 * no `expect` is met while one is in the plan.
 */
export function replayOf({ scenario, faults }: RunResult): Scenario {
  const plan = scenario.faults.map((fault, index) =>
    fault.message !== undefined && faults[index]?.fired === 0
      ? { ...fault, message: Number.POSITIVE_INFINITY }
      : fault,
  );
  return rerunnable({ ...scenario, faults: plan, expect: {} });
}
