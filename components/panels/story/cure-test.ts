import { create } from 'zustand';
import { runInLab } from '@/components/state/lab';
import type { Run } from '@/components/state/run';
import type { ClusterKind } from '@/lib/core/events/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import type { Cure } from '@/lib/explain/cure/cure';

/** A proposed cure, put to the test. */
export interface CureTest {
  before: JudgedRun;
  message: number;
  cure: Cure;
}

const useLatest = create<{ test?: CureTest }>(() => ({}));

export function startCureTest(test: CureTest, cluster?: ClusterKind): void {
  useLatest.setState({ test });
  runInLab(test.cure.scenario, cluster);
}

/** The test that this run was started for, if any. */
export function useCureTest(run: Run | undefined): CureTest | undefined {
  const { test } = useLatest();
  return test && run?.asked === test.cure.scenario ? test : undefined;
}
