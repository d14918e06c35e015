import { useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Voting } from '@/components/stage/lesson/ballot';
import { castVote } from '@/components/state/seat';
import type { Course } from '@/lib/features/lessons/agenda';
import { questionsAt } from '@/lib/features/lessons/position';
import type { SeatView } from '@/lib/features/rooms/views';

/** A vote shows as chosen only once the server has saved it. */
export function useVoting(
  view: SeatView,
  course: Course,
): { votingOn(key: string): Voting; status: string | undefined; failed: boolean } {
  const t = useTranslations('room.vote');
  const [sent, setSent] = useState<{ key: string; option: string; failed: boolean }>();
  const keys =
    view.position.phase === 'predict' ? questionsAt(course, view.position).map(({ key }) => key) : [];
  const vote = async (key: string, option: string): Promise<void> => {
    setSent({ key, option, failed: false });
    setSent((await castVote(key, option)) ? undefined : { key, option, failed: true });
  };
  const votingOn = (key: string): Voting => ({
    chosen: view.votes[key],
    totals: view.totals[key],
    onChoose: view.totals[key] ? undefined : (option) => void vote(key, option),
  });
  const unsaved = sent && keys.includes(sent.key) && view.votes[sent.key] !== sent.option ? sent : undefined;
  const done = keys.filter((key) => view.votes[key]).length;
  const locked = keys.some((key) => view.totals[key]);
  const status = (): string => {
    if (locked) return t('locked');
    if (unsaved) return t(unsaved.failed ? 'failed' : 'saving');
    if (done === keys.length) return t('saved');
    return done > 0 ? t('partly', { done, count: keys.length }) : t('open');
  };
  return {
    votingOn,
    status: keys.length > 0 ? status() : undefined,
    failed: !locked && unsaved?.failed === true,
  };
}
