'use client';

import { DoorClosed, Hourglass, LogOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Logo, PreferenceSwitches } from '@/components/panels/shell/header';
import { OfflineBar } from '@/components/stage/offline';
import { useRecall, useSeat } from '@/components/state/seat';
import { IconButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useFragment } from '@/components/ui/use-fragment';
import { JoinForm } from './join-form';
import { Prompt } from './prompt';
import { SeatStage } from './seat-stage';

/** The page of a seat. Its header leaves out the site's navigation, for which a phone has no room. */
export function Participant(): ReactNode {
  const t = useTranslations();
  const linked = useFragment();
  const { token, view, course, ended } = useSeat();
  const [changingRoom, setChangingRoom] = useState(false);
  const joined = (): void => {
    history.replaceState(null, '', location.pathname);
    window.dispatchEvent(new HashChangeEvent('hashchange'));
    setChangingRoom(false);
  };
  useRecall(joined);
  const asking = linked !== '' || changingRoom || ended || !(token || view);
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
      <main tabIndex={-1} className="flex flex-1 flex-col outline-none">
        <OfflineBar />
        {asking && (
          <JoinForm key={linked} linked={linked} onJoined={joined}>
            {ended && (
              <Notice icon={DoorClosed} title={t('room.join.ended')}>
                {t('room.join.endedText')}
              </Notice>
            )}
          </JoinForm>
        )}
        {!asking &&
          (view && course ? (
            <SeatStage view={view} course={course} />
          ) : (
            <Prompt icon={Hourglass} title={t('room.join.returning')} />
          ))}
      </main>
    </div>
  );
}
