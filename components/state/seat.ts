import { z } from 'zod';
import { create } from 'zustand';
import type { Course } from '@/lib/features/lessons/agenda';
import type { SeatView } from '@/lib/features/rooms/views';
import { NO_ANSWER, type RequestError, socket } from './socket';
import { stored } from './storage';

interface Seat {
  /** With a token and without a view, the server has not answered yet, or the room has ended. */
  token?: string;
  view?: SeatView;
  course?: Course;
  ended?: boolean;
}

/** Dropped Wi-Fi can take a socket a long time to notice. */
const ANSWER_MS = 10_000;

/** It is shared by all tabs, so that one browser is one seat. */
const storedSeat = stored('local', 'acklab.seat', z.object({ token: z.string() }));

export const useSeat = create<Seat>(() => ({ ...storedSeat.read() }));

socket.on('room:seat', (update) =>
  useSeat.setState(({ course }) => ({
    view: update?.view,
    course: update ? (update.course ?? course) : undefined,
    ended: !update,
  })),
);

/** Gives the reason if there is no seat. */
export async function joinRoom(code: string): Promise<RequestError | undefined> {
  const reply = await socket
    .timeout(ANSWER_MS)
    .emitWithAck('room:join', { code })
    .catch(() => NO_ANSWER);
  if (!reply.ok) return reply.error;
  storedSeat.write(reply.value);
  useSeat.setState({ token: reply.value.token });
  return undefined;
}

export async function castVote(key: string, option: string): Promise<boolean> {
  const reply = await socket
    .timeout(ANSWER_MS)
    .emitWithAck('room:vote', { key, option })
    .catch(() => NO_ANSWER);
  return reply.ok;
}
