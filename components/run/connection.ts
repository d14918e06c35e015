import { io, type Socket } from 'socket.io-client';
import { z } from 'zod';
import { recall, remember } from '@/components/shell/storage';
import { lazily, Store, useStore } from '@/components/shell/store';
import type { ClientMessages, ClusterOffer, ServerMessages, Welcome } from '@/lib/contract/socket';
import type { ClusterKind } from '@/lib/events/types';

export type LabSocket = Socket<ServerMessages, ClientMessages>;

interface Connection {
  phase: 'connecting' | 'connected' | 'lost';
  welcome?: Welcome;
  chosen?: ClusterKind;
}

const KEY = 'acklab.connection';
const SEAT_KEY = 'acklab.seat';
const keptSchema = z
  .object({ secret: z.string(), chosen: z.enum(['embedded', 'local', 'external']) })
  .partial();

function keep(values: z.output<typeof keptSchema>): void {
  remember('session', KEY, { version: 1, ...recall('session', KEY, keptSchema), ...values });
}

/** It is shared by all tabs, so that one browser is one seat. */
export function seatToken(): string | undefined {
  return recall('local', SEAT_KEY, z.object({ token: z.string() }))?.token;
}

export function keepSeatToken(token: string): void {
  remember('local', SEAT_KEY, { version: 1, token });
  const { socket } = connection();
  socket.auth = { ...socket.auth, seat: token };
}

/** Moves the presenter's secret out of the address bar, where a projector would show it. */
function takeSecret(): string | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const secret = fragment.get('secret');
  if (secret === null) return undefined;
  fragment.delete('secret');
  const address = new URL(location.href);
  address.hash = fragment.toString();
  history.replaceState(null, '', address);
  keep({ secret });
  return secret;
}

/** The tab's one socket, which all its runs share. */
export const connection = lazily((): { socket: LabSocket; state: Store<Connection> } => {
  const kept = recall('session', KEY, keptSchema);
  const state = new Store<Connection>({ phase: 'connecting', chosen: kept?.chosen });
  const socket: LabSocket = io({
    auth: { secret: kept?.secret, seat: seatToken() },
    autoConnect: false,
    reconnectionDelay: 300,
    reconnectionDelayMax: 2000,
  });
  socket.on('welcome', (welcome) => state.update({ phase: 'connected', welcome }));
  socket.on('disconnect', () => state.update({ phase: 'lost' }));
  socket.on('connect_error', () => state.update({ phase: 'lost' }));
  const connect = (): void => {
    const secret = takeSecret();
    if (secret !== undefined) socket.disconnect().auth = { ...socket.auth, secret };
    socket.connect();
  };
  // Not during the render that first asks for the connection: the router listens to the address bar.
  queueMicrotask(connect);
  window.addEventListener('hashchange', connect);
  return { socket, state };
});

export function chooseCluster(chosen: ClusterKind): void {
  keep({ chosen });
  connection().state.update({ chosen });
}

export interface ServerState {
  phase: Connection['phase'];
  clusters: ClusterOffer[];
  /** Where the next run goes; unknown until the server has answered. */
  cluster: ClusterOffer | undefined;
  needsSecret: boolean;
  mayRun: boolean;
}

export function useServer(): ServerState {
  const { phase, welcome, chosen } = useStore(connection().state);
  const clusters = welcome?.clusters ?? [];
  const cluster = clusters.find(({ kind }) => kind === chosen) ?? clusters[0];
  return {
    phase,
    clusters,
    cluster,
    needsSecret: welcome?.mayRun === false,
    mayRun: phase === 'connected' && welcome?.mayRun === true,
  };
}
