import { io, type Socket } from 'socket.io-client';
import type { ApiError, ClientMessages, ServerMessages } from '@/lib/contract/socket';

export type LabSocket = Socket<ServerMessages, ClientMessages>;

/** The tab's one socket, which its runs and its room share. */
export const socket: LabSocket = io({
  autoConnect: false,
  reconnectionDelay: 300,
  reconnectionDelayMax: 2000,
});

/** Stands in for the reply to a request whose socket has dropped. */
export const NO_ANSWER = {
  ok: false,
  error: { code: 'disconnected', message: '', reason: undefined },
} as const;

export type RequestError = ApiError | typeof NO_ANSWER.error;
