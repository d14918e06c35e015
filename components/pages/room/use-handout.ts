import { useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';
import { download } from '@/components/ui/download';
import type { Material } from '@/lib/features/rooms/taught';
import { judgedViews } from './room-runs';

interface Handout {
  /** Resolves to whether the file was handed to the browser. */
  save(): Promise<boolean>;
  busy: boolean;
  problem: string | undefined;
}

export function useHandout(
  material: Pick<Material, 'course' | 'view' | 'origin'>,
  askTotals?: () => Promise<Material['totals']>,
): Handout {
  const t = useTranslations('room.handout');
  const locale = useLocale();
  const { phase } = useServer();
  const [state, setState] = useState<'idle' | 'busy' | 'offline' | 'failed'>('idle');
  const write = async (): Promise<boolean> => {
    const { view } = material;
    // Its renderer is large, and needed once.
    const [{ handout }, runs, totals] = await Promise.all([
      import('./handout'),
      judgedViews(view),
      askTotals?.(),
    ]);
    if (askTotals && !totals) return false;
    download(`acklab-handout-${view.code}.html`, handout({ ...material, runs, totals }, locale));
    return true;
  };
  const save = async (): Promise<boolean> => {
    setState(phase === 'connected' ? 'busy' : 'offline');
    if (phase !== 'connected') return false;
    const saved = await write().catch(() => false);
    setState(saved ? 'idle' : 'failed');
    return saved;
  };
  if (state === 'offline' && phase === 'connected') setState('idle');
  const failed = state === 'failed' || state === 'offline';
  return { save, busy: state === 'busy', problem: failed ? t('failed') : undefined };
}
