import { useRouter } from 'next/navigation';
import { LAB_SLOT, setDraft } from '@/components/lab/draft';
import { resetRun } from '@/components/run/runs';
import type { Scenario } from '@/lib/scenario/types';

/** The Lab is everybody's sandbox. What a lesson expected no longer holds once something is changed there. */
export function useOpenInLab(): (scenario: Scenario) => void {
  const router = useRouter();
  return (scenario) => {
    setDraft({ ...scenario, expect: {} });
    resetRun(LAB_SLOT);
    router.push('/');
  };
}
