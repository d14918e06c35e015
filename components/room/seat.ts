import { connection, keepSeatToken, seatToken } from '@/components/run/connection';
import type { RunError } from '@/components/run/run-follower';
import { lazily, Store, useStore } from '@/components/shell/store';
import type { Course } from '@/lib/lessons/agenda';
import type { SeatView } from '@/lib/rooms/views';

interface SeatState {
  /** `expected`: this browser has a token, and the server has not answered yet. */
  status: 'none' | 'expected' | 'seated' | 'ended';
  view?: SeatView;
  course?: Course;
}

export const NO_ANSWER = { ok: false, error: { code: 'disconnected', message: '' } } as const;

/** Dropped Wi-Fi can take a socket a long time to notice. */
const ANSWER_MS = 10_000;

export const seatStore = lazily(() => {
  const store = new Store<SeatState>({ status: seatToken() ? 'expected' : 'none' });
  connection().socket.on('room:seat', (update) =>
    store.update(
      update
        ? { status: 'seated', view: update.view, course: update.course ?? store.get().course }
        : { status: 'ended', view: undefined, course: undefined },
    ),
  );
  return store;
});

export function useSeat(): SeatState {
  return useStore(seatStore());
}

/** Gives the reason if there is no seat. */
export async function joinRoom(code: string): Promise<RunError | undefined> {
  const reply = await connection()
    .socket.timeout(ANSWER_MS)
    .emitWithAck('room:join', { code })
    .catch(() => NO_ANSWER);
  if (!reply.ok) return reply.error;
  keepSeatToken(reply.value.token);
  return undefined;
}

export async function castVote(key: string, option: string): Promise<boolean> {
  const reply = await connection()
    .socket.timeout(ANSWER_MS)
    .emitWithAck('room:vote', { key, option })
    .catch(() => NO_ANSWER);
  return reply.ok;
}
