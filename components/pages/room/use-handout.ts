import { useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';
import { download } from '@/components/ui/download';
import type { Course } from '@/lib/features/lessons/agenda';
import type { RoomView, SeatView } from '@/lib/features/rooms/views';
import { judgedViews } from './room-runs';

export function useHandout(
  course: Course,
  view: RoomView | SeatView,
): { save(): void; busy: boolean; problem: string | undefined } {
  const t = useTranslations('room.handout');
  const locale = useLocale();
  const { phase } = useServer();
  const [state, setState] = useState<'idle' | 'busy' | 'offline' | 'failed'>('idle');
  const write = async (): Promise<void> => {
    // Its renderer is large, and needed once.
    const [{ handout }, runs] = await Promise.all([import('./handout'), judgedViews(view)]);
    download(`acklab-handout-${view.code}.html`, handout({ course, view, runs }, locale));
  };
  const save = (): void => {
    setState(phase === 'connected' ? 'busy' : 'offline');
    if (phase !== 'connected') return;
    write().then(
      () => setState('idle'),
      () => setState('failed'),
    );
  };
  if (state === 'offline' && phase === 'connected') setState('idle');
  const failed = state === 'failed' || state === 'offline';
  return { save, busy: state === 'busy', problem: failed ? t('failed') : undefined };
}
