import * as z from 'zod';
import type { ClusterOffer, Welcome } from '@/lib/contract/socket';
import { PING_INTERVAL_MS } from '@/lib/contract/socket';
import type { ClusterKind } from '@/lib/core/events/types';
import { clusterRefuses } from '@/lib/core/faults/obstacles';
import type { Scenario } from '@/lib/core/scenario/types';
import { useSeat } from './seat';
import { socket } from './socket';
import { createStored, stored } from './storage';

interface Connection {
  phase: 'connecting' | 'connected' | 'lost';
  welcome?: Welcome;
  secret?: string;
  chosen?: ClusterKind;
}

const schema = z.object({ secret: z.string(), chosen: z.enum(['embedded', 'local', 'external']) }).partial();
const useConnection = createStored<Connection>(stored('session', 'acklab.connection', schema), {
  phase: 'connecting',
});

socket.auth = (send) => send({ secret: useConnection.getState().secret, seat: useSeat.getState().token });
socket.on('welcome', (welcome) => useConnection.setState({ phase: 'connected', welcome }));
socket.on('disconnect', () => useConnection.setState({ phase: 'lost' }));
socket.on('connect_error', () => useConnection.setState({ phase: 'lost' }));

/** In ticks, so that a page which stood still does not blame the server. */
const TICK_MS = 500;
const MOST_SILENT_TICKS = (PING_INTERVAL_MS + 2500) / TICK_MS;

/** A socket that hangs stays open, and only the missing pings tell. */
function watchForSilence(): void {
  let silentTicks = 0;
  const timer = setInterval(() => {
    if (++silentTicks === MOST_SILENT_TICKS) useConnection.setState({ phase: 'lost' });
  }, TICK_MS);
  socket.io.engine.on('packet', () => {
    if (silentTicks >= MOST_SILENT_TICKS) useConnection.setState({ phase: 'connected' });
    silentTicks = 0;
  });
  socket.once('disconnect', () => clearInterval(timer));
}

socket.on('connect', watchForSilence);

/** Moves a presenter's secret out of the address bar, where a projector would show it, and connects with it. */
export function connect(): void {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const secret = fragment.get('secret');
  if (secret !== null) {
    fragment.delete('secret');
    const address = new URL(location.href);
    address.hash = fragment.toString();
    history.replaceState(null, '', address);
    useConnection.setState({ secret });
    socket.disconnect();
  }
  socket.connect();
}

export function chooseCluster(chosen: ClusterKind): void {
  useConnection.setState({ chosen });
}

/** Where the next run goes; unknown until the server has answered. */
export function chosenCluster({ welcome, chosen } = useConnection.getState()): ClusterOffer | undefined {
  return welcome?.clusters.find(({ kind }) => kind === chosen) ?? welcome?.clusters[0];
}

/** Those on which this browser can start a run now. */
export function usableClusters({ phase, welcome } = useConnection.getState()): ClusterOffer[] {
  return phase === 'connected' && welcome?.mayRun ? welcome.clusters : [];
}

/** A lesson that breaks a broker falls back on the embedded cluster where the chosen one does not allow that. */
export function clusterFor({ faults }: Scenario): ClusterKind {
  const cluster = chosenCluster();
  return cluster && !clusterRefuses(faults, cluster) ? cluster.kind : 'embedded';
}

export interface ServerState {
  phase: Connection['phase'];
  clusters: ClusterOffer[];
  cluster: ClusterOffer | undefined;
  needsSecret: boolean;
  mayRun: boolean;
}

export function useServer(): ServerState {
  const connection = useConnection();
  const { phase, welcome } = connection;
  return {
    phase,
    clusters: welcome?.clusters ?? [],
    cluster: chosenCluster(connection),
    needsSecret: welcome?.mayRun === false,
    mayRun: phase === 'connected' && welcome?.mayRun === true,
  };
}
