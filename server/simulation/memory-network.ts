import { type AddressInfo, Server, type ServerOpts, type Socket } from 'node:net';
import { sleep } from '@/server/runtime/clock';
import { MemorySocket, socketError, type Way } from '@/server/runtime/memory-socket';
import type { Network } from '@/server/runtime/runtime';
import { LOOPBACK } from '@/server/wire/sockets';
import type { Chance } from './chance';
import type { VirtualClock } from './virtual-clock';

const FIRST_PORT = 10_000;
const LAST_PORT = 65_535;

/** Loopback in memory. What a real network leaves open, such as which of two connections is quicker, is drawn. */
export class MemoryNetwork implements Network {
  readonly listening = new Map<number, MemoryServer>();
  private listeners = 0;
  private callers = 0;
  private readonly turnMs: () => number;

  constructor(
    readonly clock: VirtualClock,
    private readonly chance: Chance,
  ) {
    this.turnMs = chance.pace('turn');
  }

  connect(port: number): Socket {
    const hopMs = this.chance.pace('hop');
    const way: Way = { clock: this.clock, lane: () => this.lane(hopMs) };
    const caller = new MemorySocket(way);
    this.clock.after(hopMs(), () => {
      const server = this.listening.get(port);
      if (caller.destroyed) return;
      if (!server) return void caller.destroy(socketError('ECONNREFUSED'));
      const accepted = new MemorySocket({ ...way, allowHalfOpen: server.options.allowHalfOpen });
      caller.join(accepted, LAST_PORT + ++this.callers, port);
      server.emit('connection', accepted);
    });
    return caller;
  }

  createServer(options: ServerOpts, onConnection: (socket: Socket) => void): Server {
    return new MemoryServer(this, options).on('connection', onConnection);
  }

  checkCapacity(): void {}

  nextTurn(): Promise<void> {
    return sleep(this.clock, this.turnMs());
  }

  newPort(): number {
    return FIRST_PORT + this.listeners++;
  }

  private lane(hopMs: () => number): ReturnType<Way['lane']> {
    let lastArrival = 0;
    return (arrive) => {
      lastArrival = Math.max(lastArrival, this.clock.elapsed() + hopMs());
      this.clock.at(lastArrival, arrive);
    };
  }
}

class MemoryServer extends Server {
  private port = 0;

  constructor(
    private readonly network: MemoryNetwork,
    readonly options: ServerOpts,
  ) {
    super();
  }

  override listen(port?: unknown): this {
    this.port = Number(port) || this.network.newPort();
    this.network.listening.set(this.port, this);
    process.nextTick(() => this.emit('listening'));
    return this;
  }

  override address(): AddressInfo {
    return { address: LOOPBACK, family: 'IPv4', port: this.port };
  }

  override close(closed?: () => void): this {
    this.network.listening.delete(this.port);
    if (closed) process.nextTick(closed);
    return this;
  }
}
