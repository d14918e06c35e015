import {
  Download,
  LayoutGrid,
  ListChecks,
  Megaphone,
  NotebookText,
  Presentation,
  RotateCcw,
  Trash2,
  Undo2,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNow, useTranslations } from 'use-intl';
import { useWords } from '@/components/panels/lessons/use-words';
import { Button } from '@/components/ui/button';
import { Card, CardHeading } from '@/components/ui/card';
import { Problem, Select } from '@/components/ui/fields';
import { Popover } from '@/components/ui/popover';
import { Switch } from '@/components/ui/switch';
import { startMinute } from '@/lib/features/lessons/agenda';
import { CHALLENGES } from '@/lib/features/lessons/challenges';
import { itemKey, startOf } from '@/lib/features/lessons/position';
import { AgendaEditor, clockText } from './agenda-editor';
import { placeAt, useAgendaTitle } from './item-texts';
import { useJoinAddress } from './join-card';
import { PresenterStage } from './presenter-stage';
import {
  askTotals,
  choose,
  control,
  endRoom,
  NOTES_WINDOW,
  type Presented,
  showRoom,
  steer,
  usePresenting,
} from './presenting';
import { Seats } from './seats';
import { SelfCheck } from './self-check';
import { useHandout } from './use-handout';

function Agenda({ view, course }: Presented): ReactNode {
  const t = useTranslations('room.agenda');
  const titleOf = useAgendaTitle(course);
  const [editing, setEditing] = useState(false);
  const now = useNow({ updateInterval: 10_000 }).getTime();
  const { agenda } = course;
  const minutes = startMinute(agenda, agenda.length);
  const minute = Math.max(0, Math.floor((now - (view.startedAt ?? now)) / 60_000));
  return (
    <section aria-label={t('title')} data-editing={editing || undefined}>
      <CardHeading
        title={t('title')}
        note={view.startedAt ? t('clock', { minute, minutes }) : t('total', { minutes })}
      >
        <Button size="small" variant="quiet" onClick={() => setEditing(!editing)}>
          {t(editing ? 'done' : 'edit')}
        </Button>
      </CardHeading>
      {editing ? (
        <AgendaEditor course={course} onChange={(next) => control({ type: 'course', course: next })} />
      ) : (
        <ol className="-mx-2 mt-1">
          {agenda.map((item, index) => (
            <li key={`${itemKey(item)} ${startMinute(agenda, index)}`}>
              <button
                type="button"
                aria-current={index === view.position.item ? 'step' : undefined}
                onClick={() => control({ type: 'go', position: startOf(index) })}
                className="flex w-full items-center rounded-control px-2 py-1 text-left short:py-0.5 hover:bg-sunken aria-[current]:bg-ink aria-[current]:font-semibold aria-[current]:text-card"
              >
                <span className="w-10 shrink-0 font-mono text-label opacity-75">
                  {clockText(startMinute(agenda, index))}
                </span>
                <span className="wrap-anywhere min-w-0">{titleOf(item)}</span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

const ACTION = '-mx-2.5 h-7! justify-start!';

function RoomControls({ view, course }: Presented): ReactNode {
  const t = useTranslations('room');
  const addresses = usePresenting().list?.addresses ?? [];
  const address = useJoinAddress();
  const handout = useHandout({ course, view, origin: address }, askTotals);
  const end = async (): Promise<void> => {
    if (await handout.save()) endRoom();
  };
  const confirmed = (what: 'resetStep' | 'resetRoom' | 'end', action: () => void) => () =>
    window.confirm(t(`confirm.${what}`)) && action();
  const actions = [
    [Megaphone, t('recall'), () => control({ type: 'recall' })],
    [NotebookText, t('notesWindow'), () => window.open('/workshop', NOTES_WINDOW, 'width=1200,height=800')],
    [Download, t('handout.save'), handout.save],
    [Undo2, t('resetStep'), confirmed('resetStep', () => steer({ view, course }, { type: 'reset-step' }))],
    [RotateCcw, t('resetRoom'), confirmed('resetRoom', () => control({ type: 'reset-room' }))],
    [Trash2, t('end'), confirmed('end', end)],
    [LayoutGrid, t('allRooms'), () => showRoom(undefined)],
  ] as const;
  return (
    <div className="flex flex-col border-t pt-3">
      <div className="mb-1.5 flex items-center justify-between font-medium">
        {t('admit')}
        <Switch
          label={t('admit')}
          value={view.admitting}
          onChange={(admitting) => control({ type: 'admit', admitting })}
        />
      </div>
      {addresses.length > 1 && (
        <Select
          aria-label={t('address')}
          value={address}
          options={addresses}
          onChange={(chosen) => choose({ address: chosen })}
          className="mb-1.5"
        />
      )}
      {view.startedAt === null && (
        <Popover
          label={t('selfCheck.title')}
          side="right"
          className="w-96"
          trigger={
            <Button variant="quiet" icon={ListChecks} className={ACTION}>
              {t('selfCheck.title')}
            </Button>
          }
        >
          <SelfCheck course={course} />
        </Popover>
      )}
      {actions.map(([icon, label, onClick]) => (
        <Button key={label} variant="quiet" icon={icon} onClick={onClick} className={ACTION}>
          {label}
        </Button>
      ))}
      {handout.problem && <Problem>{handout.problem}</Problem>}
    </div>
  );
}

function NotesCard({ view, course }: Presented): ReactNode {
  const t = useTranslations();
  const words = useWords();
  const { item, step } = placeAt(course, view.position);
  const notes = (): string => {
    if (item.kind === 'lesson') return words(step?.notes);
    return item.kind === 'challenge' ? words(CHALLENGES[item.id].notes) : t(`room.item.${item.kind}.notes`);
  };
  return (
    <Card data-arrows tabIndex={0} aria-label={t('lessons.notes')} className="overflow-y-auto px-4 py-3">
      <CardHeading title={t('lessons.notes')} />
      <p className="mt-1 whitespace-pre-line text-[15px]/[22px]">{notes()}</p>
    </Card>
  );
}

/** What the presenter alone sees: the slide, and around it agenda, notes and seats. */
export function Desk(props: Presented): ReactNode {
  const t = useTranslations();
  const atChallenge = placeAt(props.course, props.view.position).item.kind === 'challenge';
  return (
    <div className="flex min-h-0 flex-1 flex-col lg:flex-row">
      <aside className="flex shrink-0 flex-col gap-3 overflow-y-auto border-r bg-card p-4 lg:w-[340px] lg:has-data-editing:w-[480px]">
        <Button
          size="large"
          variant="primary"
          icon={Presentation}
          onClick={() => choose({ projector: true })}
        >
          {t('lessons.projector')}
        </Button>
        <Agenda {...props} />
        <RoomControls {...props} />
      </aside>
      <div className="flex min-w-0 flex-1 flex-col gap-3 p-4 max-lg:-order-1">
        <div className="flex min-h-0 overflow-hidden rounded-card border max-lg:aspect-video lg:flex-1">
          <PresenterStage {...props} projector={false} />
        </div>
        <div className="grid shrink-0 grid-cols-1 gap-3 lg:h-[150px] lg:grid-cols-[minmax(0,1fr)_min(460px,53%)]">
          <NotesCard {...props} />
          <Card className="flex min-h-0 flex-col gap-1 px-4 py-3">
            <p className="text-label text-muted">
              <strong className="mr-1 font-semibold text-heading text-ink">{t('room.seats')}</strong>{' '}
              {t(atChallenge ? 'room.winnersHint' : 'room.seatsHint')}
            </p>
            <div className="flex min-h-0 flex-col text-fact">
              <Seats view={props.view} />
            </div>
          </Card>
        </div>
      </div>
    </div>
  );
}
