import type { Course } from '@/lib/features/lessons/agenda';
import { type Position, questionKey, questionsAt } from '@/lib/features/lessons/position';
import type { Showing } from '@/lib/features/lessons/showing';
import type { Room } from './room';

/** Votes and hands together, by option. */
export type Totals = Record<string, number>;

/** What everybody in a room may know. */
export interface RoomView {
  code: string;
  position: Position;
  /** Of the revealed questions only. */
  totals: Record<string, Totals>;
  /** The id of each question's run. */
  runs: Record<string, string>;
  showing: Showing;
  spotlight: number | null;
  recalls: number;
}

export interface SeatView extends RoomView {
  seat: number;
  votes: Record<string, string>;
  solved: string[];
}

export interface SeatState {
  number: number;
  online: boolean;
  /** It has answered all that is asked now, or won the challenge. */
  done: boolean;
  /** The run that a click puts on the projector, or why there is none. */
  run: 'winning' | 'latest' | 'tooLong' | 'none';
}

/** It goes onto the projector, so it holds no hidden totals either. */
export interface PresenterView extends RoomView {
  startedAt: number | null;
  admitting: boolean;
  seats: SeatState[];
  hands: Record<string, Totals>;
}

/** What the trainer's hand-out keeps of a room. */
export interface RoomTotals {
  seats: number;
  /** Of every question that has a vote, revealed or not. */
  votes: Record<string, Totals>;
  /** By challenge: how many seats have won it. */
  solved: Record<string, number>;
}

/** Names the slide that a room is at, with its run, so that a command can say which one it means. */
export function momentOf({ agenda }: Course, { position, runs }: RoomView): string {
  const item = agenda[position.item];
  const key = item ? questionKey(item, position.step) : '';
  return [position.item, key, position.phase, runs[key]].join(' ');
}

function totalsOf({ votes, hands }: Room, key: string): Totals {
  const totals = new Map(Object.entries(hands[key] ?? {}));
  for (const option of Object.values(votes[key] ?? {})) totals.set(option, (totals.get(option) ?? 0) + 1);
  return Object.fromEntries(totals);
}

export function roomTotals(room: Room): RoomTotals {
  const votes = Object.keys({ ...room.votes, ...room.hands }).map((key) => [key, totalsOf(room, key)]);
  const solved = Object.entries(room.solved).map(([id, seats]) => [id, seats.length]);
  return { seats: room.seats.length, votes: Object.fromEntries(votes), solved: Object.fromEntries(solved) };
}

export function roomView(room: Room): RoomView {
  const { code, position, showing, spotlight, recalls } = room;
  const totals = Object.fromEntries(room.revealed.map((key) => [key, totalsOf(room, key)]));
  const runs = Object.fromEntries(Object.entries(room.runs).map(([key, { id }]) => [key, id]));
  return { code, position, totals, runs, showing, spotlight, recalls };
}

export function seatView(room: Room, shared: RoomView, seat: number): SeatView {
  const votes = Object.entries(room.votes).flatMap(([key, bySeat]) =>
    bySeat[seat] ? [[key, bySeat[seat]]] : [],
  );
  const solved = Object.keys(room.solved).filter((id) => room.solved[id]?.includes(seat));
  return { ...shared, seat, votes: Object.fromEntries(votes), solved };
}

export function presenterView(
  room: Room,
  shared: RoomView,
  presenceOf: (seat: number) => Pick<SeatState, 'online' | 'run'>,
): PresenterView {
  const item = room.course.agenda[room.position.item];
  const questions = questionsAt(room.course, room.position);
  const isDone = (seat: number): boolean =>
    item?.kind === 'challenge'
      ? (room.solved[item.id]?.includes(seat) ?? false)
      : questions.length > 0 && questions.every(({ key }) => room.votes[key]?.[seat] !== undefined);
  const seats = room.seats.map((_, index) => ({
    number: index + 1,
    done: isDone(index + 1),
    ...presenceOf(index + 1),
  }));
  return { ...shared, startedAt: room.startedAt, admitting: room.admitting, hands: room.hands, seats };
}
