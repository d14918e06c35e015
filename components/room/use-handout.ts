import { useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { download } from '@/components/keep/download';
import { useServer } from '@/components/run/connection';
import type { Course } from '@/lib/lessons/agenda';
import { SPOTLIGHT } from '@/lib/rooms/room';
import type { RoomView, SeatView } from '@/lib/rooms/views';
import type { RunView } from '@/lib/view/run-view';
import { finishedRoomRun } from './room-run';

async function finishedViews({ runs }: RoomView): Promise<Map<string, RunView>> {
  const views = new Map<string, RunView>();
  const fetched = Object.entries(runs).map(async ([key, runId]) => {
    const run = key === SPOTLIGHT ? undefined : await finishedRoomRun(runId);
    if (run?.result && run.view) views.set(key, run.view);
  });
  await Promise.all(fetched);
  return views;
}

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
    const [{ handout }, runs] = await Promise.all([import('./handout'), finishedViews(view)]);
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
