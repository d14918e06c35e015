import { DoorClosed, KeyRound, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/state/connection';
import { useSeat } from '@/components/state/seat';
import type { RequestError } from '@/components/state/socket';
import { Notice } from '@/components/ui/notice';
import { ROOM_LIMITS } from '@/lib/features/rooms/room-error';
import type { Translator } from '@/lib/i18n';

/** The server's own words follow where they add the cause. They are English, like Kafka's. */
export function errorText(t: Translator, { code, message, reason }: RequestError): string {
  if (reason) return t(`room.refused.${reason}`, ROOM_LIMITS);
  const selfExplaining = code === 'cancelled' || code === 'not-found' || code === 'disconnected';
  return selfExplaining ? t(`lab.error.${code}`) : `${t(`lab.error.${code}`)} ${message}`;
}

/** Says why nothing can be run, if that is so. */
export function ServerNotice(): ReactNode {
  const t = useTranslations('lab');
  const { phase, needsSecret } = useServer();
  const tRoom = useTranslations('room.join');
  const ended = useSeat((seat) => seat.ended);
  if (phase !== 'lost' && !needsSecret) return null;
  if (phase !== 'lost' && ended)
    return (
      <Notice icon={DoorClosed} title={tRoom('ended')}>
        {tRoom('endedSandbox')}
      </Notice>
    );
  const cause = phase === 'lost' ? 'disconnected' : 'secret';
  return (
    <Notice icon={phase === 'lost' ? Unplug : KeyRound} title={t(`${cause}.title`)}>
      {t(`${cause}.text`)}
    </Notice>
  );
}
