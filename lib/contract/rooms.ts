import type { ClusterKind } from '@/lib/core/events/types';
import type { Course } from '@/lib/features/lessons/agenda';
import type { Control } from '@/lib/features/rooms/changes';
import type { PresenterView, RoomTotals, SeatView } from '@/lib/features/rooms/views';
import type { Ask } from './socket';

export interface RoomList {
  rooms: { code: string; openedAt: number; seats: number }[];
  /** Where others reach this server; none if it listens on this machine only. */
  addresses: string[];
  /** Why this server has no rooms, if so. */
  unavailable: string | null;
}

/** `course` comes with the first update on a connection, and again when it has changed. */
export interface RoomUpdate<View> {
  view: View;
  course?: Course;
}

/** A browser passes the token of its seat, if it has one, as socket.io's `auth.seat`. */
export interface RoomClientMessages {
  /** `key` is the browser's own secret. With the same one, a room gives the same seat. */
  'room:join': Ask<{ code: string; key?: string }, { token: string }>;
  /** It is answered once the vote is on disk. */
  'room:vote': Ask<{ key: string; option: string }>;
  /** This and all that follow are the presenter's. */
  'room:list': Ask<object, RoomList>;
  'room:open': Ask<{ course: Course }, { code: string }>;
  'room:present': Ask<{ code: string }>;
  /** `at` is the `momentOf` the room that the command means. If the room has moved on, it is refused. */
  'room:control': Ask<{ code: string; at?: string; control: Control }>;
  /** Runs the current step for the whole room. */
  'room:run': Ask<{ code: string; at?: string; cluster: ClusterKind }>;
  /** For the trainer's hand-out: the totals of all questions, revealed or not. */
  'room:totals': Ask<{ code: string }, RoomTotals>;
  'room:spotlight': Ask<{ code: string; seat: number }>;
  'room:end': Ask<{ code: string }>;
}

/** Null says that there is no such room, or no longer. */
export interface RoomServerMessages {
  'room:seat'(update: RoomUpdate<SeatView> | null): void;
  'room:stage'(update: RoomUpdate<PresenterView> | null): void;
}
