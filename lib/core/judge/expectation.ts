import { ascending } from '@/lib/collections';
import { VERDICT_LISTS, type VerdictPart } from '@/lib/core/scenario/types';
import type { RunResult, Warning } from './types';

export type Mismatch =
  | { part: VerdictPart; list: string; expected: number[]; actual: number[] }
  | { unfiredFault: number }
  | { field: 'sent' | 'command'; expected: number; actual: number | string };

/** Where a result departs from its scenario's `expect`. With no `expect` there is nothing to depart from. */
export function mismatches(result: RunResult): Mismatch[] {
  const { scenario, verdict, faults } = result;
  if (Object.keys(scenario.expect).length === 0) return [];
  const parts = (Object.keys(VERDICT_LISTS) as VerdictPart[]).filter((part) => scenario.expect[part]);
  const lists = parts.flatMap((part) =>
    VERDICT_LISTS[part].flatMap((list): Mismatch[] => {
      const written = (scenario.expect[part] as Record<string, number[] | 'any' | undefined>)[list] ?? [];
      if (written === 'any') return [];
      const expected = ascending(written);
      const actual = (verdict[part] as Record<string, number[]> | null)?.[list] ?? [];
      return expected.join() === actual.join() ? [] : [{ part, list, expected, actual }];
    }),
  );
  const unfired = scenario.faults.flatMap((fault, index) =>
    fault.message !== undefined && faults[index]?.fired === 0 ? [{ unfiredFault: index }] : [],
  );
  return [...lists, ...fieldMismatches(result), ...unfired];
}

function fieldMismatches({ scenario, sent, command }: RunResult): Mismatch[] {
  const actuals = {
    sent: sent ?? scenario.application.messages,
    command: command?.status ?? command?.signal ?? 'none',
  };
  return (['sent', 'command'] as const).flatMap((field) => {
    const [expected, actual] = [scenario.expect[field], actuals[field]];
    return typeof expected === 'number' && expected !== actual ? [{ field, expected, actual }] : [];
  });
}

/** Why this verdict can neither pass nor fail, whatever its lists hold. */
export function obstacleOf({ scenario, warnings }: RunResult): Warning | undefined {
  return warnings.find(
    ({ code }) => code === 'command-failed' || (code === 'retry-or-new-record' && scenario.expect.log),
  );
}
