'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Segmented } from '@/components/ui/segmented';
import { useFragment } from '@/components/ui/use-fragment';
import { Matrix } from './matrix';
import { Scoreboard } from './scoreboard';

const VIEWS = ['matrix', 'scoreboard'] as const;

/** The view is in the address, so that a link can name the scoreboard. */
export function WhatIf(): ReactNode {
  const t = useTranslations('scoreboard.view');
  const view = useFragment() === 'scoreboard' ? 'scoreboard' : 'matrix';
  const viewSwitch = (
    <Segmented
      label={t('label')}
      value={view}
      options={VIEWS}
      labelOf={(value) => t(value)}
      onChange={(next) => location.assign(`#${next}`)}
      className="bg-marker-fill! *:h-7!"
    />
  );
  return (
    <main className="relative flex min-h-0 flex-1 flex-col gap-3 px-5 py-3.5 short:gap-2 short:py-2.5">
      {view === 'matrix' ? <Matrix viewSwitch={viewSwitch} /> : <Scoreboard viewSwitch={viewSwitch} />}
    </main>
  );
}
