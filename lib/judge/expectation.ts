import { VERDICT_LISTS, type VerdictPart } from '@/lib/scenario/types';
import type { RunResult } from './types';

export type Mismatch =
  { part: VerdictPart; list: string; expected: number[]; actual: number[] } | { unfiredFault: number };

/** Where a result departs from its scenario's `expect`. With no `expect` there is nothing to depart from. */
export function mismatches({ scenario, verdict, faults }: RunResult): Mismatch[] {
  const parts = (Object.keys(VERDICT_LISTS) as VerdictPart[]).filter((part) => scenario.expect[part]);
  if (parts.length === 0) return [];
  const lists = parts.flatMap((part) =>
    VERDICT_LISTS[part].flatMap((list): Mismatch[] => {
      const written = (scenario.expect[part] as Record<string, number[] | 'any' | undefined>)[list] ?? [];
      if (written === 'any') return [];
      const expected = [...new Set(written)].sort((a, b) => a - b);
      const actual = (verdict[part] as Record<string, number[]> | null)?.[list] ?? [];
      return expected.join() === actual.join() ? [] : [{ part, list, expected, actual }];
    }),
  );
  const unfired = scenario.faults.flatMap((fault, index) =>
    fault.message !== undefined && faults[index]?.fired === 0 ? [{ unfiredFault: index }] : [],
  );
  return [...lists, ...unfired];
}
