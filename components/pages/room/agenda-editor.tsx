import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { createStore } from 'zustand';
import { useOwnLessons } from '@/components/state/lessons';
import { IconButton } from '@/components/ui/button';
import { Select } from '@/components/ui/fields';
import { offerUndo } from '@/components/ui/undo';
import {
  type AgendaItem,
  type Course,
  courseOf,
  MOST_ITEMS,
  MOST_MINUTES,
  PLAIN_ITEMS,
  POLL_ITEMS,
  startMinute,
} from '@/lib/features/lessons/agenda';
import { CHALLENGE_IDS } from '@/lib/features/lessons/challenges';
import { POLL_IDS } from '@/lib/features/lessons/poll';
import { itemKey } from '@/lib/features/lessons/position';
import { LESSONS } from '@/lib/features/lessons/shipped';
import type { Library } from '@/lib/features/lessons/types';
import { useAgendaTitle } from './item-texts';
import { ShippedAgendas, shippedNameOf } from './shipped-agendas';

const MINUTES_A_STEP = 3;

/** It changes with each edit, which ends the offer to undo an earlier one. */
const edits = createStore(() => ({}));

export function clockText(minute: number): string {
  return `${Math.floor(minute / 60)}:${String(minute % 60).padStart(2, '0')}`;
}

/** Before the closing poll and the hand-out, if the agenda ends with those. */
function withItem(agenda: AgendaItem[], item: AgendaItem): AgendaItem[] {
  const last = agenda.findLastIndex(({ kind }) => kind !== 'closing' && kind !== 'handout');
  return agenda.toSpliced(item.kind === 'handout' ? agenda.length : last + 1, 0, item);
}

function AddItem({ agenda, lessons, onAdd }: Course & { onAdd(item: AgendaItem): void }): ReactNode {
  const t = useTranslations();
  const titleOf = useAgendaTitle({ agenda, lessons });
  const lessonItems = (library: Library): AgendaItem[] =>
    Object.entries(library).map(([id, { steps }]) => ({
      kind: 'lesson',
      id,
      minutes: MINUTES_A_STEP * steps.length,
    }));
  const isFree = (item: AgendaItem): boolean =>
    item.kind === 'break' || !agenda.map(itemKey).includes(itemKey(item));
  const groups: [string, AgendaItem[]][] = [
    [t('lessons.own.title'), lessonItems(lessons)],
    [t('lessons.title'), lessonItems(LESSONS)],
    [t('lessons.challenges'), CHALLENGE_IDS.map((id) => ({ kind: 'challenge', id, minutes: 10 }))],
    [t('room.agenda.polls'), POLL_IDS.flatMap((id) => POLL_ITEMS.map((kind) => ({ kind, id, minutes: 5 })))],
    [t('room.agenda.other'), PLAIN_ITEMS.map((kind) => ({ kind, minutes: 5 }))],
  ];
  const add = (key: string): void => {
    const item = groups.flatMap(([, items]) => items).find((offered) => itemKey(offered) === key);
    if (item) onAdd(item);
  };
  return (
    <Select
      aria-label={t('room.agenda.add')}
      value=""
      disabled={agenda.length >= MOST_ITEMS}
      onChange={add}
      className="mt-2 w-full"
    >
      <option value="">{t('room.agenda.add')}</option>
      {groups.map(
        ([label, items]) =>
          items.some(isFree) && (
            <optgroup key={label} label={label}>
              {items.filter(isFree).map((item) => (
                <option key={itemKey(item)} value={itemKey(item)}>
                  {titleOf(item)}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </Select>
  );
}

interface AgendaEditorProps {
  course: Course;
  onChange(course: Course): void;
}

export function AgendaEditor({ course, onChange }: AgendaEditorProps): ReactNode {
  const t = useTranslations('room.agenda');
  const titleOf = useAgendaTitle(course);
  const lessons = { ...course.lessons, ...useOwnLessons() };
  const { agenda } = course;
  const change = (next: AgendaItem[]): void => {
    edits.setState({});
    onChange(courseOf(next, lessons));
  };
  // The fields for the minutes keep what was typed, unless they are made anew.
  const [replacements, setReplacements] = useState(0);
  const replace = (next: AgendaItem[]): void => {
    change(next);
    setReplacements((count) => count + 1);
  };
  const choose = (shipped: AgendaItem[]): void => {
    replace(shipped);
    if (!shippedNameOf(agenda))
      offerUndo(
        (all) => all('room.agenda.replaced'),
        () => replace(agenda),
        edits,
      );
  };
  const keys = agenda.map(itemKey);
  return (
    <div tabIndex={-1} className="outline-none">
      <ShippedAgendas agenda={agenda} onChoose={choose} />
      <ol key={replacements}>
        {agenda.map((item, index) => {
          const title = titleOf(item);
          const rest = agenda.toSpliced(index, 1);
          const repeats = keys.slice(0, index).filter((key) => key === itemKey(item)).length;
          // At either end the button stays focusable, so that a row can be moved there and back by keyboard.
          const moveTo = (place: number): ComponentProps<'button'> =>
            agenda[place]
              ? { onClick: () => change(rest.toSpliced(place, 0, item)) }
              : { 'aria-disabled': true, className: 'opacity-45' };
          return (
            <li key={`${itemKey(item)} ${repeats}`} className="flex items-center gap-0.5 border-b py-1">
              <span className="w-10 shrink-0 font-mono text-label text-muted">
                {clockText(startMinute(agenda, index))}
              </span>
              <span className="min-w-0 flex-1 hyphens-auto break-words font-medium leading-tight">
                {title}
              </span>
              <input
                key={item.kind === 'break' ? `${index} of ${agenda.length}` : undefined}
                type="number"
                min={0}
                max={MOST_MINUTES}
                defaultValue={item.minutes}
                aria-label={t('minutes', { title })}
                className="mx-1 h-[26px] w-14 rounded-control border bg-card px-2 text-right font-mono text-label invalid:border-lost"
                required
                onChange={({ target }) =>
                  target.validity.valid &&
                  change(agenda.with(index, { ...item, minutes: target.valueAsNumber }))
                }
              />
              <IconButton icon={ArrowUp} label={t('up', { title })} {...moveTo(index - 1)} />
              <IconButton icon={ArrowDown} label={t('down', { title })} {...moveTo(index + 1)} />
              <IconButton
                icon={Trash2}
                label={t('remove', { title })}
                disabled={rest.length === 0}
                onClick={() => change(rest)}
              />
            </li>
          );
        })}
      </ol>
      <AddItem agenda={agenda} lessons={lessons} onAdd={(item) => change(withItem(agenda, item))} />
    </div>
  );
}
