import { clsx } from 'clsx';
import { ArrowUpRight, Zap } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { faultDetails, faultLabel } from '@/components/faults/fault-kinds';
import { PLAN_CHIP, PlanLine } from '@/components/faults/fault-list';
import { showInLab } from '@/components/lab/actions';
import { useStranded } from '@/components/shell/page-link';
import { Button } from '@/components/ui/button';
import type { Trial } from '@/lib/explore/trial';
import type { Fault } from '@/lib/scenario/types';
import { finishedRun } from './trials';

export function FaultChips({ faults }: { faults: Fault[] }): ReactNode {
  const t = useTranslations();
  return faults.map((fault, index) => (
    <p key={index} className={clsx(PLAN_CHIP, 'py-1 pl-2')}>
      <PlanLine icon={Zap} label={faultLabel(t, fault)} details={faultDetails(fault)} />
    </p>
  ));
}

export function OpenInLab({
  trial,
  children,
  ...rest
}: ComponentProps<typeof Button> & { trial: Trial }): ReactNode {
  const router = useRouter();
  const stranded = useStranded();
  const open = (): void => {
    showInLab(finishedRun(trial));
    router.push('/');
  };
  return (
    <Button aria-disabled={stranded} onClick={open} {...rest}>
      {children}
      <ArrowUpRight aria-hidden className="size-3.5" />
    </Button>
  );
}
