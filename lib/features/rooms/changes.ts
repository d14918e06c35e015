import { z } from 'zod';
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
import { LIMITS } from '@/lib/limits';
import { type Room, UNTAUGHT } from './room';

/** A change that the room's state does not allow. */
export class RoomError extends Error {
  override readonly name = 'RoomError';
}

export const controlSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('go'), position: positionSchema }),
  z.object({
    type: z.literal('hands'),
    key: z.string(),
    option: z.string(),
    count: z.int().min(0).max(LIMITS.seats),
  }),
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
  if (!question) throw new RoomError('The room is not at this question.');
  if (!question.options.includes(option)) throw new RoomError('The question has no such option.');
}

/** The closing poll is shown beside the opening one, and so reveals that too. */
function revealed(room: Room): Room {
  const keys = currentKeys(room);
  const closing = room.course.agenda[room.position.item]?.kind === 'closing';
  const earlier = closing ? keys.map((_, index) => pollKey('opening', index)) : [];
  return { ...room, revealed: [...new Set([...room.revealed, ...keys, ...earlier])] };
}

function movedTo(room: Room, position: Position, now: number): Room {
  if (!moved(room.course, position, 0)) throw new RoomError('The agenda has no such place.');
  const next = { ...room, position, spotlight: null, startedAt: room.startedAt ?? now };
  return position.phase === 'predict' ? next : revealed(next);
}

function withoutStep(room: Room): Room {
  const keys = currentKeys(room);
  const item = room.course.agenda[room.position.item];
  const gone = item?.kind === 'challenge' ? [item.id] : keys;
  const rest = <Value>(all: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(all).filter(([key]) => !gone.includes(key)));
  return {
    ...room,
    position: { ...room.position, phase: 'predict' },
    votes: rest(room.votes),
    hands: rest(room.hands),
    runs: rest(room.runs),
    solved: rest(room.solved),
    revealed: room.revealed.filter((key) => !keys.includes(key)),
    spotlight: null,
  };
}

/** The room stays with the item that it is at, wherever that has moved. */
function withCourse(room: Room, course: Course): Room {
  const { item: index } = room.position;
  const current = room.course.agenda[index];
  const keys = course.agenda.map(itemKey);
  const key = current ? itemKey(current) : '';
  const item = keys[index] === key ? index : keys.indexOf(key);
  const position = item < 0 ? startOf(Math.min(index, keys.length - 1)) : { ...room.position, item };
  return { ...room, course, position };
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
  if (room.revealed.includes(key)) throw new RoomError('The votes on this question are locked.');
  return { ...room, votes: { ...room.votes, [key]: { ...room.votes[key], [seat]: option } } };
}
