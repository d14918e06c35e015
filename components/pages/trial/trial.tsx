'use client';

import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect } from 'react';
import { useTranslations } from 'use-intl';
import { DeadEnd } from '@/components/panels/shell/dead-end';
import { Logo, PreferenceSwitches } from '@/components/panels/shell/header';
import { useServer } from '@/components/state/connection';
import { LAB_SLOT, showInLab } from '@/components/state/lab';
import { useRuns } from '@/components/state/runs';
import { followTrial, trialAddress, useTrial, useTrialRun } from '@/components/state/trial';
import { About } from '@/components/ui/about';
import { useFragment } from '@/components/ui/use-fragment';
import { type Dossier, titledCells } from '@/lib/features/trial/dossier';
import type { Translator } from '@/lib/i18n';
import { Overview } from './overview';

const CRUMB = 'rounded-control px-3 py-1.5 font-medium text-[14px]';

function runTitle(t: Translator, { trial }: Dossier, number: number): string {
  const titled = titledCells(t, trial).find(({ cell }) => cell.run === number);
  const finding = trial.findings.findIndex(({ run }) => run === number);
  return titled?.title ?? t('trialPage.finding', { number: finding + 1 });
}

/** It leads to no other page, since those end with the command. */
function TrialHeader({ opened }: { opened: string | undefined }): ReactNode {
  const t = useTranslations();
  return (
    <header className="flex min-h-[52px] shrink-0 flex-wrap items-center gap-x-8 gap-y-1 border-b bg-card px-5 py-1.5 short:min-h-11 short:py-1">
      <p className="flex items-center gap-2 font-bold text-[17px] tracking-tight">
        <Logo />
        acklab
      </p>
      <nav aria-label={t('common.nav.label')} className="flex flex-wrap items-center gap-1">
        <a
          href={trialAddress()}
          aria-current={opened === undefined ? 'page' : undefined}
          className={`${CRUMB} text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:font-semibold aria-[current]:text-ink`}
        >
          {t('trialPage.title')}
        </a>
        {opened !== undefined && (
          <>
            <ChevronRight aria-hidden className="size-3.5 text-muted" />
            <span aria-current="page" className={`${CRUMB} bg-sunken font-semibold`}>
              {opened}
            </span>
          </>
        )}
      </nav>
      <div className="ml-auto flex items-center gap-3">
        <PreferenceSwitches />
      </div>
    </header>
  );
}

export function TrialPage({ lab }: { lab: ReactNode }): ReactNode {
  const t = useTranslations();
  const address = new URLSearchParams(useFragment());
  const [trialId, number] = [address.get('trial'), Number(address.get('run'))];
  useEffect(() => (trialId ? followTrial(trialId) : undefined), [trialId]);
  const { dossier, isUnknown } = useTrial();
  const { phase } = useServer();
  const run = useTrialRun();
  useLayoutEffect(() => run && showInLab(run), [run]);
  const isInLab = useRuns((runs) => run !== undefined && runs[LAB_SLOT]?.view === run.view);
  const isMissing = !dossier && (!trialId || isUnknown || phase === 'lost');
  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh">
      <TrialHeader opened={dossier && run && runTitle(t, dossier, number)} />
      {isMissing && <DeadEnd cause="noTrial" />}
      {isInLab && lab}
      {!run && !isMissing && (
        <About subject="messages">
          <Overview />
        </About>
      )}
    </div>
  );
}
