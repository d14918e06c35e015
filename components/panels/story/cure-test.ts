import { useMemo } from 'react';
import * as z from 'zod';
import { BEFORE_SLOT, runInLab } from '@/components/state/lab';
import { isJudged } from '@/components/state/run';
import { resetRun, useRun } from '@/components/state/runs';
import { createStored, stored } from '@/components/state/storage';
import type { ClusterKind } from '@/lib/core/events/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import type { Cure } from '@/lib/explain/cure/cure';
import { cureFor } from '@/lib/explain/cure/cure';

/** A proposed cure, put to the test. */
export interface CureTest {
  before: JudgedRun;
  message: number;
  cure: Cure;
}

/** The message that the run in `BEFORE_SLOT` is to be cured of. */
const useCured = createStored<{ message?: number }>(
  stored('session', 'acklab.cure', z.object({ message: z.int().optional() })),
  {},
);

export function startCureTest({ before, message, cure }: CureTest, cluster?: ClusterKind): void {
  runInLab(cure.scenario, { cluster });
  useCured.setState({ message });
  resetRun(BEFORE_SLOT, before);
}

/** The test that the Lab's run was started for, if any. */
export function useCureTest(): CureTest | undefined {
  const before = useRun(BEFORE_SLOT);
  const { message } = useCured();
  return useMemo(() => {
    if (!isJudged(before) || message === undefined) return undefined;
    const cure = cureFor(before.view, message);
    return cure && !('none' in cure) ? { before, message, cure } : undefined;
  }, [before, message]);
}
