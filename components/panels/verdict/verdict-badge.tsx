import { Activity, CircleAlert, LoaderCircle, type LucideIcon, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { isJudged, isUnderWay, type Run } from '@/components/state/run';
import { Badge, OutcomeBadge } from '@/components/ui/outcome';
import type { Sentence } from '@/lib/explain/wording/sentence';

function stateIcon(run: Run | undefined): LucideIcon {
  if (!run) return Zap;
  if (!isUnderWay(run)) return CircleAlert;
  return run.phase === 'running' ? Activity : LoaderCircle;
}

interface VerdictBadgeProps {
  run: Run | undefined;
  sentence: Sentence | undefined;
  size: 'medium' | 'large';
}

/** The gravest finding's symbol. Only a judged run without findings gets the check mark. */
export function VerdictBadge({ run, sentence, size }: VerdictBadgeProps): ReactNode {
  const tone = sentence?.clauses[0].tone ?? 'undecided';
  const isTold = tone === 'stored' ? isJudged(run) : tone !== 'undecided' && run?.phase !== 'failed';
  if (isTold) return <OutcomeBadge outcome={tone} size={size} />;
  return <Badge icon={stateIcon(run)} size={size} />;
}
