import { clsx } from 'clsx';
import { Trophy, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { changeProgress } from '@/components/state/lessons';
import { useSeat } from '@/components/state/seat';
import type { RunResult } from '@/lib/core/judge/types';
import { breaches, CHALLENGES, type ChallengeId, markOf } from '@/lib/features/lessons/challenges';
import { settingName } from '@/lib/features/lessons/differences';
import { useWords } from './use-words';

interface ChallengeMarkProps {
  id: ChallengeId;
  /** Of the latest attempt. */
  result: RunResult | undefined;
  className?: string;
}

/** How a challenge stands. For a seat, "solved" is the room's word alone, so that phone and desk agree. */
export function ChallengeMark({ id, result, className }: ChallengeMarkProps): ReactNode {
  const t = useTranslations('lessons');
  const words = useWords();
  const challenge = CHALLENGES[id];
  const counted = useSeat(({ view }) => view?.solved.includes(id));
  const ofRun = result && markOf(challenge, result);
  useEffect(() => {
    if (ofRun === 'won') changeProgress(({ solved }) => ({ solved: [...new Set([...solved, id])] }));
  }, [ofRun, id]);
  const mark = counted ? 'won' : counted === false && ofRun === 'won' ? 'uncounted' : ofRun;
  if (!mark) return null;
  const Icon = mark === 'won' ? Trophy : Undo2;
  const isObjection = mark === 'kafkajs' || mark === 'unfired' || mark === 'disturbed';
  const names = (result ? breaches(challenge, result.scenario) : []).map((name) =>
    name === 'faults' || name === 'changes' ? t(`challenge.breach.${name}`) : settingName(name),
  );
  return (
    <p
      role="status"
      data-mark={mark}
      className={clsx(
        'flex items-center gap-3 border border-strong bg-card data-[mark=won]:bg-ink data-[mark=won]:text-card',
        className,
      )}
    >
      <Icon aria-hidden className="size-[1.3em] shrink-0" />
      <span className="wrap-anywhere">
        <strong className="font-semibold">
          {isObjection ? t(`objection.${mark}`) : t(`challenge.mark.${mark}`)}
        </strong>
        {mark === 'won' && ` ${t('challenge.extra')} ${words(challenge.extra)}`}
        {mark === 'rules' && ` ${t('challenge.breaches', { names: names.join(', ') })}`}
      </span>
    </p>
  );
}
