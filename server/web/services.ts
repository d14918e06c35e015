import type { ClockKind, ClusterKind } from '@/lib/core/events/types';
import type { Cluster } from '@/server/cluster/cluster';
import type { RunPool } from '@/server/run/pool';
import { Refusal } from './api-error';
import type { RoomStore } from './rooms/room-store';
import type { Trust } from './trust';
import type { WatchedTrial } from './watched-trial';

/** What the routes and the socket share. */
export interface Services {
  /** The first is the one that the server was started with. */
  clusters: [Cluster, ...Cluster[]];
  /** The one that was asked for, for planned runs on the embedded cluster. */
  clock?: ClockKind;
  pool: RunPool;
  trust: Trust;
  rooms: RoomStore;
  /** Only under `acklab trial`. */
  trial?: WatchedTrial;
  addressesForOthers(): string[];
}

export const NEEDS_SECRET = "This server is open to a network, so a run needs the presenter's secret.";

export function clusterOf({ clusters }: Services, kind: ClusterKind): Cluster {
  const cluster = clusters.find((offered) => offered.kind === kind);
  if (!cluster) throw new Refusal('bad-request', `This server was not started with the ${kind} cluster.`);
  return cluster;
}
