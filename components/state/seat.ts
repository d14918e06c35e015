import { useEffect, useEffectEvent } from 'react';
import * as z from 'zod';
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
  /** The presenter has called everyone back, and this tab has yet to follow. */
  called?: boolean;
  /** This tab shows a presenter's desk, as it does in a rehearsal. */
  leading?: boolean;
}

/** Dropped Wi-Fi can take a socket a long time to notice. */
const ANSWER_MS = 10_000;
const SEAT_ITEM = 'acklab.seat';

/** It is shared by all tabs, so that one browser is one seat. A token is a room's code, a dot and the key. */
const storedSeat = stored('local', SEAT_ITEM, z.object({ token: z.string(), key: z.string() }).partial());
/** For a tab that the phone had unloaded when the call came. */
const storedCalls = stored('session', 'acklab.recalls', z.object({ code: z.string(), recalls: z.int() }));

export const useSeat = create<Seat>(() => ({ token: storedSeat.read()?.token }));

socket.on('room:seat', (update) => {
  const { view = storedCalls.read(), course, called } = useSeat.getState();
  if (!update) return useSeat.setState({ view: undefined, course: undefined, ended: true, called: false });
  const isCall = view?.code === update.view.code && view.recalls < update.view.recalls;
  storedCalls.write(update.view);
  useSeat.setState({
    view: update.view,
    course: update.course ?? course,
    ended: false,
    called: called || isCall,
  });
});

// Where another tab takes a seat, this one is in it too.
globalThis.window?.addEventListener('storage', ({ key: item }) => {
  const token = item === SEAT_ITEM && storedSeat.read()?.token;
  if (!token || token === useSeat.getState().token) return;
  useSeat.setState({ token });
  const [code = '', key] = token.split('.');
  // A handshake that is under way has left without the token. The socket keeps this until it is connected.
  socket.emit('room:join', { code, key }, () => undefined);
});

/** The secret by which every room knows this browser again. It is made when it is first asked for. */
export function browserKey(): string {
  const { token, key } = { token: useSeat.getState().token, ...storedSeat.read() };
  const known = key ?? token?.split('.')[1];
  if (known) return known;
  // Plain http has no crypto.randomUUID.
  const made = Array.from(crypto.getRandomValues(new Uint8Array(18)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  );
  storedSeat.write({ key: made.join('') });
  return made.join('');
}

/** Gives the reason if there is no seat. */
export async function joinRoom(code: string): Promise<RequestError | undefined> {
  const reply = await socket
    .timeout(ANSWER_MS)
    .emitWithAck('room:join', { code, key: browserKey() })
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

/** `follow` is called once each time the presenter calls everyone back. */
export function useRecall(follow: () => void): void {
  const called = useSeat((seat) => seat.called);
  const onCall = useEffectEvent(follow);
  useEffect(() => {
    if (!called) return;
    useSeat.setState({ called: false });
    if (!useSeat.getState().leading) onCall();
  }, [called]);
}
