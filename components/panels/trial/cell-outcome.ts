import type { OutcomeKind } from '@/components/ui/outcome';
import type { TrialCell } from '@/lib/features/trial/types';

/** Nothing for a cell that says nothing about the service. Only one that is clean is green. */
export function cellOutcome({ state, harms }: TrialCell): OutcomeKind | undefined {
  if (state === 'clean') return 'stored';
  if (state === 'not-judged') return 'undecided';
  return state === 'broken' || state === 'allowed' ? harms[0]?.harm : undefined;
}
