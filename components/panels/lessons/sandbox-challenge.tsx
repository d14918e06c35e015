import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { LAB_SLOT, openInLab } from '@/components/state/lab';
import { useRuns } from '@/components/state/runs';
import { Button } from '@/components/ui/button';
import { CHALLENGES, type ChallengeId } from '@/lib/features/lessons/challenges';
import { ChallengeMark } from './challenge-mark';
import { useWords } from './use-words';

/** Above a seat's Lab: the room's challenge, and whether the Lab's run counts for it. */
export function SandboxChallenge({ id }: { id: ChallengeId }): ReactNode {
  const t = useTranslations('lessons.challenge');
  const words = useWords();
  const result = useRuns((runs) => runs[LAB_SLOT]?.result);
  const { task, start } = CHALLENGES[id];
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b bg-card px-5 py-1.5 text-label">
      <p className="min-w-48 flex-1 font-semibold">{words(task)}</p>
      <ChallengeMark id={id} result={result} className="rounded-control px-2.5 py-1" />
      <Button size="small" icon={RotateCcw} onClick={() => openInLab(start)}>
        {t('start')}
      </Button>
    </div>
  );
}
