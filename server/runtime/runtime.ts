import { connect, createServer, type Server, type ServerOpts, type Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import type { ClockKind } from '@/lib/core/events/types';
import { checkSpareDescriptors } from '@/server/processes/descriptors';
import { LOOPBACK } from '@/server/wire/sockets';
import { type Clock, systemClock } from './clock';
import { MemorySocket, type Way } from './memory-socket';

/** Loopback, or its likeness in memory. */
export interface Network {
  connect(port: number): Socket;
  /** Both ends of a connection within this process, which spares the trip through the system. */
  pair?(options: ServerOpts): [caller: Socket, accepted: Socket];
  createServer(options: ServerOpts, onConnection: (socket: Socket) => void): Server;
  /** Throws if this machine could not take a few more connections. */
  checkCapacity(): void;
  /** Resolves once what has arrived meanwhile was read. */
  nextTurn(): Promise<void>;
}

/** All that a run knows of time and sockets. */
export interface Runtime {
  kind: ClockKind;
  clock: Clock;
  network: Network;
}

function pair({ allowHalfOpen }: ServerOpts): [Socket, Socket] {
  const way: Way = { clock: systemClock, lane: () => process.nextTick };
  const [caller, accepted] = [new MemorySocket(way), new MemorySocket({ ...way, allowHalfOpen })];
  caller.join(accepted, 0, 0);
  return [caller, accepted];
}

export const REAL_RUNTIME: Runtime = {
  kind: 'real',
  clock: systemClock,
  network: {
    connect: (port) => connect({ host: LOOPBACK, port, noDelay: true }),
    pair,
    createServer,
    checkCapacity: checkSpareDescriptors,
    nextTurn: () => setImmediate(),
  },
};
