'use client';

import { CircleAlert, Hourglass, KeyRound } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { errorText } from '@/components/panels/shell/server-notice';
import { OfflineBar } from '@/components/stage/offline';
import { useServer } from '@/components/state/connection';
import { useSeat } from '@/components/state/seat';
import { Notice } from '@/components/ui/notice';
import { Desk } from './desk';
import { JoinForm } from './join-form';
import { Preparation } from './preparation';
import { PresenterStage } from './presenter-stage';
import { usePresenting } from './presenting';
import { Prompt } from './prompt';

function Guest(): ReactNode {
  const t = useTranslations('room.guest');
  return (
    <JoinForm>
      <Notice icon={KeyRound} title={t('title')}>
        {t('text')}
      </Notice>
    </JoinForm>
  );
}

export function Workshop(): ReactNode {
  const t = useTranslations();
  const { phase } = useServer();
  const { list, code, view, course, projector, refusal } = usePresenting();
  const room = list && view && course && { view, course };
  const waiting = list === undefined || (list && code && !room);
  const leading = list !== null && code !== undefined;
  useEffect(() => {
    useSeat.setState({ leading });
    return () => useSeat.setState({ leading: false });
  }, [leading]);
  return (
    <main tabIndex={-1} className="flex min-h-0 flex-1 flex-col overflow-y-auto outline-none">
      {!(room && projector) && <OfflineBar />}
      {waiting && <Prompt icon={Hourglass} title={t('room.loading')} />}
      {list === null && <Guest />}
      {list && !code && <Preparation list={list} />}
      {room && (projector ? <PresenterStage {...room} projector /> : <Desk {...room} />)}
      {refusal && refusal.code !== 'disconnected' && phase === 'connected' && (
        <div className="fixed top-20 right-5 z-40 max-w-lg">
          <Notice icon={CircleAlert} title={t('room.failed')}>
            {errorText(t, refusal)}
          </Notice>
        </div>
      )}
    </main>
  );
}
