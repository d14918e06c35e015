import { DoorOpen, Info } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import * as z from 'zod';
import { LessonFiles } from '@/components/panels/lessons/own-lessons';
import { useServer } from '@/components/state/connection';
import { useOwnLessons } from '@/components/state/lessons';
import { stored } from '@/components/state/storage';
import { Button } from '@/components/ui/button';
import { Card, CardHeading } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import type { RoomList } from '@/lib/contract/rooms';
import {
  type AgendaItem,
  agendaSchema,
  courseOf,
  NINETY_MINUTES,
  startMinute,
} from '@/lib/features/lessons/agenda';
import { AgendaEditor } from './agenda-editor';
import { openRoom, showRoom, usePresenting } from './presenting';
import { SelfCheck } from './self-check';

const storedAgenda = stored('local', 'acklab.agenda', z.object({ agenda: agendaSchema }));

function OpenRooms({ rooms }: Pick<RoomList, 'rooms'>): ReactNode {
  const t = useTranslations('room');
  const format = useFormatter();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return (
    <Card className="flex flex-col gap-2 p-4">
      <CardHeading title={t('rooms')} />
      {rooms.map(({ code, openedAt, seats }) => (
        <button
          key={code}
          type="button"
          onClick={() => showRoom(code)}
          className="flex items-center gap-3 rounded-control border px-3 py-2 text-left text-muted hover:border-strong"
        >
          <span className="font-bold font-mono text-ink text-title">{code}</span>
          {t('listed', {
            seats,
            opened: format.dateTime(openedAt, { dateStyle: 'medium', timeStyle: 'short', timeZone }),
          })}
        </button>
      ))}
    </Card>
  );
}

/** The agenda before a room is opened, and the rooms that are open already. */
export function Preparation({ list }: { list: RoomList }): ReactNode {
  const t = useTranslations();
  const [agenda, setAgenda] = useState(() => storedAgenda.read()?.agenda ?? NINETY_MINUTES);
  const connected = useServer().phase === 'connected';
  const { opening } = usePresenting();
  const course = courseOf(agenda, useOwnLessons());
  const change = (next: AgendaItem[]): void => {
    setAgenda(next);
    storedAgenda.write({ agenda: next });
  };
  return (
    <div className="mx-auto grid w-full max-w-[1100px] grid-cols-1 items-start gap-x-8 gap-y-4 px-5 py-6 md:grid-cols-[2fr_3fr]">
      <div className="flex flex-col gap-4">
        <div>
          <h1 className="font-semibold text-verdict tracking-tight">{t('room.title')}</h1>
          <p className="mt-1 text-heading text-muted">{t('room.intro')}</p>
        </div>
        <Button
          size="large"
          variant="primary"
          icon={DoorOpen}
          disabled={list.unavailable !== null || !connected}
          aria-disabled={opening}
          onClick={() => openRoom(course)}
        >
          {t('room.open')}
        </Button>
        {list.unavailable && (
          <Notice icon={Info} title={t('room.unavailable')}>
            {list.unavailable}
          </Notice>
        )}
        {list.addresses.length === 0 && (
          <Notice icon={Info} title={t('room.localOnly.title')}>
            {t('room.localOnly.text')}
          </Notice>
        )}
        {list.rooms.length > 0 && <OpenRooms rooms={list.rooms} />}
        <Card className="flex flex-col gap-2 p-4">
          <CardHeading title={t('room.selfCheck.title')} />
          <SelfCheck course={course} />
        </Card>
        <Card className="flex flex-col gap-2 p-4">
          <CardHeading title={t('lessons.own.title')} />
          <p className="text-muted">{t('lessons.own.text')}</p>
          <LessonFiles onward={t('room.agenda.addOwn')} />
        </Card>
      </div>
      <Card aria-label={t('room.agenda.title')} className="p-4">
        <CardHeading
          title={t('room.agenda.title')}
          note={t('room.agenda.total', { minutes: startMinute(course.agenda, course.agenda.length) })}
        />
        <AgendaEditor course={course} onChange={(next) => change(next.agenda)} />
      </Card>
    </div>
  );
}
