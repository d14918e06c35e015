'use client';

import { LogOut, Unplug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useFragment } from '@/components/lessons/use-fragment';
import { useServer } from '@/components/run/connection';
import { Logo, PreferenceSwitches } from '@/components/shell/header';
import { IconButton } from '@/components/ui/button';
import { JoinForm } from './join-form';
import { useSeat } from './seat';
import { SeatStage } from './seat-stage';

/** The page of a seat. Its header leaves out the site's navigation, for which a phone has no room. */
export function Participant(): ReactNode {
  const t = useTranslations();
  const linked = useFragment();
  const { phase } = useServer();
  const { status, view, course } = useSeat();
  const [changingRoom, setChangingRoom] = useState(false);
  const joined = (): void => {
    history.replaceState(null, '', location.pathname);
    window.dispatchEvent(new HashChangeEvent('hashchange'));
    setChangingRoom(false);
  };
  const asking = linked !== '' || changingRoom || status === 'none' || status === 'ended';
  return (
    <div className="flex min-h-dvh flex-col">
      <header className="flex h-12 shrink-0 items-center gap-2 border-b bg-card px-4">
        <Logo />
        <p className="min-w-0 flex-1 truncate font-semibold">
          {view ? t('room.bar', { code: view.code, seat: view.seat }) : 'acklab'}
        </p>
        {view && (
          <IconButton
            icon={LogOut}
            label={t('room.join.other')}
            aria-pressed={changingRoom}
            onClick={() => setChangingRoom(!changingRoom)}
          />
        )}
        <PreferenceSwitches />
      </header>
      {phase === 'lost' && (
        <p
          role="alert"
          className="sticky top-0 z-10 flex items-center gap-2 bg-ink px-4 py-2 font-medium text-card"
        >
          <Unplug aria-hidden className="size-4" />
          {t('common.connection.lost')}
        </p>
      )}
      <main className="flex flex-1 flex-col">
        {asking ? (
          <JoinForm key={linked} linked={linked} onJoined={joined}>
            {status === 'ended' && <p className="text-muted">{t('room.join.ended')}</p>}
          </JoinForm>
        ) : (
          view && course && <SeatStage view={view} course={course} />
        )}
      </main>
    </div>
  );
}
