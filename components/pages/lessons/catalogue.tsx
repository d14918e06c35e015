import { clsx } from 'clsx';
import { Check, CircleAlert, Download, Trash2, Trophy } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Glossary } from '@/components/panels/lessons/glossary';
import { LessonFiles, saveLesson } from '@/components/panels/lessons/own-lessons';
import { useEditionTitle } from '@/components/panels/lessons/use-edition';
import { useWords } from '@/components/panels/lessons/use-words';
import { ServerNotice } from '@/components/panels/shell/server-notice';
import { useClientObstacles } from '@/components/state/clients';
import { removeOwnLesson, useOwnLessons, useProgress } from '@/components/state/lessons';
import { useSeat } from '@/components/state/seat';
import { IconButton } from '@/components/ui/button';
import { Meter } from '@/components/ui/meter';
import { offerUndo } from '@/components/ui/undo';
import { CLIENTS } from '@/lib/core/clients/profile';
import { type ClientId, isChildClient } from '@/lib/core/clients/types';
import { clientObstacleText } from '@/lib/explain/wording/clients';
import { CHALLENGE_IDS, CHALLENGES } from '@/lib/features/lessons/challenges';
import { LESSONS } from '@/lib/features/lessons/shipped';
import type { Lesson } from '@/lib/features/lessons/types';

const GRID = 'grid grid-cols-[repeat(auto-fill,minmax(270px,1fr))] gap-3';

interface EntryProps {
  href: string;
  badge: ReactNode;
  done: boolean;
  title: string;
  text: string;
  note?: ReactNode;
  children?: ReactNode;
}

function Entry({ href, badge, done, title, text, note, children }: EntryProps): ReactNode {
  return (
    <li className="relative flex gap-3 rounded-card border bg-card p-4 hover:border-strong">
      <span
        aria-hidden
        className={clsx(
          'grid size-8 shrink-0 place-items-center rounded-[9px] font-bold text-heading',
          done ? 'bg-ink text-card' : 'bg-sunken',
        )}
      >
        {done ? <Check className="size-4" strokeWidth={3} /> : badge}
      </span>
      <div className="flex min-w-0 flex-1 flex-col gap-1 break-words">
        <a href={href} className="font-semibold text-heading after:absolute after:inset-0">
          {title}
        </a>
        <p className="flex-1 text-muted">{text}</p>
        {note}
        <div className="mt-1 flex items-center gap-1 text-label text-muted empty:hidden">{children}</div>
      </div>
    </li>
  );
}

interface LessonEntryProps {
  id: string;
  lesson: Lesson;
  number: number;
  title?: string;
  children?: ReactNode;
}

function childClientsOf(lessons: Lesson[]): ClientId[] {
  const clients = lessons.flatMap(({ steps }) => steps.map(({ scenario }) => scenario.client));
  return [...new Set(clients)].filter(isChildClient);
}

function LessonEntry({ id, lesson, number, title, children }: LessonEntryProps): ReactNode {
  const t = useTranslations('lessons');
  const words = useWords();
  const all = useTranslations();
  const childClients = childClientsOf([lesson]);
  const obstacles = useClientObstacles(...childClients);
  const done = useProgress().lessons[id]?.done ?? 0;
  const steps = lesson.steps.length;
  return (
    <Entry
      href={`#${id}`}
      badge={number}
      done={done >= steps}
      title={title ?? words(lesson.title)}
      text={words(lesson.summary)}
      note={childClients.map((client) => (
        <p key={client} className="flex items-center gap-1.5 font-medium text-label">
          {obstacles[client] && <CircleAlert aria-hidden className="size-3.5 shrink-0" />}
          {all(obstacles[client] ? 'clients.lessonBarred' : 'clients.lesson', {
            client: CLIENTS[client].name,
          })}
        </p>
      ))}
    >
      <Meter share={done / steps} className="mr-1 h-1.5 w-14 shrink-0 rounded-full" />
      <span className="flex-1">{t('progress', { done, steps })}</span>
      {children}
    </Entry>
  );
}

function MissingClients(): ReactNode {
  const t = useTranslations();
  const clients = childClientsOf(Object.values(LESSONS));
  const obstacles = useClientObstacles(...clients);
  const texts = clients.flatMap((client) => clientObstacleText(t, client, obstacles) ?? []);
  return <p className="text-muted empty:hidden">{texts.join(' ') || undefined}</p>;
}

function OwnLessons(): ReactNode {
  const t = useTranslations('lessons.own');
  const library = useOwnLessons();
  const titleOf = useEditionTitle(library);
  const remove = (id: string, title: string): void =>
    offerUndo((all) => all('lessons.own.removed', { title }), removeOwnLesson(id));
  return (
    <div tabIndex={-1} className="flex flex-col gap-3 outline-none">
      <p className="-mt-2 text-muted">{t('text')}</p>
      <ul className={`${GRID} empty:hidden`}>
        {Object.entries(library).map(([id, lesson], index) => {
          const title = titleOf(id);
          return (
            <LessonEntry key={id} id={id} lesson={lesson} number={index + 1} title={title}>
              <IconButton
                icon={Download}
                label={t('save', { title })}
                className="relative"
                onClick={() => saveLesson(id, lesson)}
              />
              <IconButton
                icon={Trash2}
                label={t('remove', { title })}
                className="relative"
                onClick={() => remove(id, title)}
              />
            </LessonEntry>
          );
        })}
      </ul>
      <LessonFiles />
    </div>
  );
}

export function Catalogue({ notice }: { notice?: ReactNode }): ReactNode {
  const t = useTranslations('lessons');
  const words = useWords();
  const progress = useProgress();
  const { solved } = useSeat(({ view }) => view) ?? progress;
  const heading = 'mt-5 font-semibold text-title';
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-[1240px] flex-col gap-3 px-5 py-6">
        <ServerNotice />
        {notice}
        <h1 className="font-semibold text-verdict tracking-tight">{t('title')}</h1>
        <p className="-mt-2 mb-1 text-heading text-muted">{t('intro')}</p>
        <ol className={GRID}>
          {Object.entries(LESSONS).map(([id, lesson], index) => (
            <LessonEntry key={id} id={id} lesson={lesson} number={index + 1} />
          ))}
        </ol>
        <MissingClients />
        <h2 className={heading}>{t('challenges')}</h2>
        <ul className={GRID}>
          {CHALLENGE_IDS.map((id) => (
            <Entry
              key={id}
              href={`#${id}`}
              badge={<Trophy className="size-4" />}
              done={solved.includes(id)}
              title={words(CHALLENGES[id].title)}
              text={words(CHALLENGES[id].task)}
            >
              {solved.includes(id) && t('challenge.solved')}
            </Entry>
          ))}
        </ul>
        <h2 className={heading}>{t('own.title')}</h2>
        <OwnLessons />
        <h2 className={heading}>{t('glossary')}</h2>
        <Glossary />
      </div>
    </div>
  );
}
