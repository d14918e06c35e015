import { clsx } from 'clsx';
import { Activity, CircleAlert, LoaderCircle, type LucideIcon, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Run } from '@/components/run/run-follower';
import { OutcomeBadge, PlainBadge } from '@/components/ui/outcome';
import type { Finding } from '@/lib/verdict/findings';

function stateIcon(run: Run | undefined): LucideIcon {
  if (!run) return Zap;
  if (run.phase === 'failed') return CircleAlert;
  return run.phase === 'running' ? Activity : LoaderCircle;
}

/** The gravest finding's symbol. Only a judged run without findings gets the check mark. */
export function VerdictBadge({
  run,
  findings,
  size,
}: {
  run: Run | undefined;
  findings: Finding[];
  size: 'medium' | 'large';
}): ReactNode {
  const outcome = findings[0]?.list ?? (run?.phase === 'judged' ? 'stored' : undefined);
  if (outcome && run?.phase !== 'failed') return <OutcomeBadge outcome={outcome} size={size} />;
  const Icon = stateIcon(run);
  return (
    <PlainBadge size={size}>
      <Icon aria-hidden className={clsx(Icon === LoaderCircle && 'animate-spin')} />
    </PlainBadge>
  );
}
