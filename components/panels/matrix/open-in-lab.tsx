import { ArrowUpRight } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { useStranded } from '@/components/panels/shell/page-link';
import { showInLab } from '@/components/state/lab';
import { Button } from '@/components/ui/button';
import type { JudgedRun } from '@/lib/core/view/judged-run';

export function OpenInLab({
  judged,
  children,
  ...rest
}: ComponentProps<typeof Button> & { judged: JudgedRun }): ReactNode {
  const router = useRouter();
  const stranded = useStranded();
  const open = (): void => {
    showInLab(judged);
    router.push('/');
  };
  return (
    <Button aria-disabled={stranded} onClick={open} {...rest}>
      {children}
      <ArrowUpRight aria-hidden className="size-3.5" />
    </Button>
  );
}
