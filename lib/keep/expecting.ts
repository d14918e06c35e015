import type { RunResult } from '@/lib/judge/types';
import { rerunnable } from '@/lib/scenario/rerun';
import type { Expectation, Scenario } from '@/lib/scenario/types';

/** More would carry the file past a scenario's size limit. */
const MOST_EXPECTED = 2000;

/**
 * The run as a scenario that expects its own verdict. A fault that never fired is left out, because
 * `expect` is not met while one is in the plan.
 */
export function expectingVerdict({ scenario, verdict, faults }: RunResult): Scenario {
  const parts = Object.entries(verdict).flatMap(
    ([part, lists]: [string, Record<string, number[]> | null]) => {
      const found = Object.entries(lists ?? {}).filter(([, messages]) => messages.length > 0);
      const expected = found.map(([list, messages]) => [
        list,
        messages.length > MOST_EXPECTED ? 'any' : messages,
      ]);
      return lists ? [[part, Object.fromEntries(expected)]] : [];
    },
  );
  const plan = scenario.faults.map((fault, index) =>
    fault.message !== undefined && faults[index]?.fired === 0
      ? { ...fault, message: Number.POSITIVE_INFINITY }
      : fault,
  );
  return rerunnable({ ...scenario, faults: plan, expect: Object.fromEntries(parts) as Expectation });
}
