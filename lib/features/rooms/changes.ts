import * as z from 'zod';
import { type Course, courseSchema } from '@/lib/features/lessons/agenda';
import {
  itemKey,
  moved,
  type Position,
  pollKey,
  positionSchema,
  questionsAt,
  startOf,
} from '@/lib/features/lessons/position';
import { SHOWINGS } from '@/lib/features/lessons/showing';
import { LIMITS } from '@/lib/limits';
import { type Room, SPOTLIGHT, UNTAUGHT } from './room';
import { RoomError } from './room-error';

export const controlSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('go'), position: positionSchema }),
  z.object({
    type: z.literal('hands'),
    key: z.string(),
    option: z.string(),
    count: z.int().min(0).max(LIMITS.seats),
  }),
  z.object({ type: z.literal('show'), showing: z.enum(SHOWINGS) }),
  z.object({ type: z.literal('admit'), admitting: z.boolean() }),
  z.object({ type: z.literal('course'), course: courseSchema }),
  z.object({ type: z.literal(['reveal', 'recall', 'reset-step', 'reset-room']) }),
]);

export type Control = z.output<typeof controlSchema>;

function currentKeys({ course, position }: Room): string[] {
  return questionsAt(course, position).map(({ key }) => key);
}

function checkOption({ course, position }: Room, key: string, option: string): void {
  const question = questionsAt(course, position).find((asked) => asked.key === key);
  if (!question) throw new RoomError('otherQuestion');
  if (!question.options.includes(option)) throw new RoomError('noOption');
}

/** The closing poll is shown beside the opening one, and so reveals and hides that too. */
function shownKeys(room: Room): string[] {
  const keys = currentKeys(room);
  const item = room.course.agenda[room.position.item];
  if (item?.kind !== 'closing') return keys;
  return [...keys, ...keys.map((_, index) => pollKey({ ...item, kind: 'opening' }, index))];
}

function revealed(room: Room): Room {
  return { ...room, revealed: [...new Set([...room.revealed, ...shownKeys(room)])] };
}

/** A move reveals nothing. One that leads past a question that is still open ends where the teaching stopped. */
function reachable(room: Room, position: Position): Position {
  const isOpen = (step: number): boolean =>
    questionsAt(room.course, { ...position, step }).some(({ key }) => !room.revealed.includes(key));
  let { step } = position;
  if (position.phase === 'predict' || !isOpen(step)) return position;
  while (step > 0 && isOpen(step - 1)) step--;
  return { ...position, step, phase: 'predict' };
}

function without<Value>(all: Record<string, Value>, gone: string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(all).filter(([key]) => !gone.includes(key)));
}

function movedTo(room: Room, position: Position, now: number): Room {
  if (!moved(room.course, position, 0)) throw new RoomError('noPlace');
  return {
    ...room,
    position: reachable(room, position),
    showing: 'whole',
    spotlight: null,
    runs: without(room.runs, [SPOTLIGHT]),
    startedAt: room.startedAt ?? now,
  };
}

/** A run gives the answer away, so it closes the vote. */
export function withRun(room: Room, key: string, id: string, now: number): Room {
  const next = movedTo(revealed(room), { ...room.position, phase: 'run' }, now);
  return { ...next, showing: 'untilFault', runs: { ...next.runs, [key]: { id } } };
}

function withoutStep(room: Room): Room {
  const item = room.course.agenda[room.position.item];
  const gone = item?.kind === 'challenge' ? [item.id] : currentKeys(room);
  const hidden = shownKeys(room);
  return {
    ...room,
    position: { ...room.position, phase: 'predict' },
    votes: without(room.votes, gone),
    hands: without(room.hands, gone),
    runs: without(room.runs, gone),
    solved: without(room.solved, gone),
    wins: without(room.wins, gone),
    revealed: room.revealed.filter((key) => !hidden.includes(key)),
    spotlight: null,
  };
}

/** An own lesson that has left the agenda stays with its votes and runs, for the hand-out. */
function begunLessons({ course, votes, hands, runs }: Room): Course['lessons'] {
  const keys = Object.keys({ ...votes, ...hands, ...runs });
  const isBegun = (id: string): boolean =>
    keys.some((key) => key.startsWith(`${itemKey({ kind: 'lesson', id, minutes: 0 })}/`));
  return Object.fromEntries(Object.entries(course.lessons).filter(([id]) => isBegun(id)));
}

/** The room stays with the item that it is at, wherever that has moved. */
function withCourse(room: Room, course: Course): Room {
  const { item: index } = room.position;
  const current = room.course.agenda[index];
  const keys = course.agenda.map(itemKey);
  const key = current ? itemKey(current) : '';
  const item = keys[index] === key ? index : keys.indexOf(key);
  const position = item < 0 ? startOf(Math.min(index, keys.length - 1)) : { ...room.position, item };
  return { ...room, course: { ...course, lessons: { ...begunLessons(room), ...course.lessons } }, position };
}

export function controlled(room: Room, control: Control, now: number): Room {
  switch (control.type) {
    case 'go':
      return movedTo(room, control.position, now);
    case 'reveal':
      return revealed(room);
    case 'hands': {
      const { key, option, count } = control;
      checkOption(room, key, option);
      return { ...room, hands: { ...room.hands, [key]: { ...room.hands[key], [option]: count } } };
    }
    case 'show':
      return { ...room, showing: control.showing };
    case 'admit':
      return { ...room, admitting: control.admitting };
    case 'course':
      return withCourse(room, control.course);
    case 'recall':
      return { ...room, recalls: room.recalls + 1 };
    case 'reset-step':
      return withoutStep(room);
    case 'reset-room':
      return { ...room, ...UNTAUGHT, recalls: room.recalls + 1 };
  }
}

/** A seat has one vote on a question, which it may change until the reveal. */
export function withVote(room: Room, seat: number, key: string, option: string): Room {
  checkOption(room, key, option);
  if (room.revealed.includes(key)) throw new RoomError('locked');
  return { ...room, votes: { ...room.votes, [key]: { ...room.votes[key], [seat]: option } } };
}
