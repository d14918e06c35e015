import type { ClusterKind } from '@/lib/core/events/types';
import type { Course } from '@/lib/features/lessons/agenda';
import type { Control } from '@/lib/features/rooms/changes';
import type { PresenterView, SeatView } from '@/lib/features/rooms/views';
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
  'room:join': Ask<{ code: string }, { token: string }>;
  /** It is answered once the vote is on disk. */
  'room:vote': Ask<{ key: string; option: string }>;
  /** This and all that follow are the presenter's. */
  'room:list': Ask<object, RoomList>;
  'room:open': Ask<{ course: Course }, { code: string }>;
  'room:present': Ask<{ code: string }>;
  'room:control': Ask<{ code: string; control: Control }>;
  /** Runs the current step for the whole room. */
  'room:run': Ask<{ code: string; cluster: ClusterKind }>;
  'room:spotlight': Ask<{ code: string; seat: number }>;
  'room:end': Ask<{ code: string }>;
}

/** Null says that there is no such room, or no longer. */
export interface RoomServerMessages {
  'room:seat'(update: RoomUpdate<SeatView> | null): void;
  'room:stage'(update: RoomUpdate<PresenterView> | null): void;
}
