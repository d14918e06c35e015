import { useRouter } from 'next/navigation';
import { openInLab } from '@/components/state/lab';
import type { Scenario } from '@/lib/core/scenario/types';

/** The Lab is everybody's sandbox. What a lesson expected no longer holds once something is changed there. */
export function useOpenInLab(): (scenario: Scenario) => void {
  const router = useRouter();
  return (scenario) => {
    openInLab({ ...scenario, expect: {} });
    router.push('/');
  };
}
