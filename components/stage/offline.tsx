import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';

export function OfflineBar(): ReactNode {
  const t = useTranslations('lessons.offline');
  if (useServer().phase !== 'lost') return null;
  return (
    <p
      role="alert"
      className="sticky top-0 z-10 flex shrink-0 items-center gap-[0.7em] bg-ink px-4 py-2 text-card stage:absolute stage:inset-x-0 stage:h-[68px] stage:px-10 stage:text-[22px]"
    >
      <Unplug aria-hidden className="size-[1.2em] shrink-0" />
      <span>
        <strong className="font-semibold">{t('title')}</strong> {t('text')}
      </span>
    </p>
  );
}
