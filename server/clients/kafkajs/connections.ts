import type { Socket } from 'node:net';
import { Crashed } from '@/server/clients/driver';
import type { Network } from '@/server/runtime/runtime';

/** The sockets of a KafkaJS client, through which it can die like a process although it lives in this one. */
export class Connections {
  private readonly sockets = new Set<Socket>();
  private readonly interrupts = new Set<(error: Crashed) => void>();
  private dead = false;
  private silent = false;

  constructor(
    readonly network: Network,
    private readonly fail: (error: unknown) => void,
  ) {}

  get isDead(): boolean {
    return this.dead;
  }

  /** Runs a call of KafkaJS. If the client dies meanwhile, it rejects with Crashed at once. */
  whileAlive<Result>(step: () => Promise<Result>): Promise<Result> {
    if (this.dead) return Promise.reject(new Crashed());
    return new Promise((resolve, reject) => {
      this.interrupts.add(reject);
      step()
        .then(resolve, reject)
        .finally(() => this.interrupts.delete(reject));
    });
  }

  /** Resolves once no socket is still connecting, or has more queued than it should. */
  async ready(): Promise<void> {
    for (const socket of this.sockets) {
      if (socket.connecting) await firstOf(socket, 'connect');
      if (socket.writableNeedDrain) await firstOf(socket, 'drain');
    }
  }

  /** What it writes meanwhile stays in its sockets. */
  async whileSilent(meanwhile: () => Promise<void>): Promise<void> {
    this.silent = true;
    for (const socket of this.sockets) socket.cork();
    await meanwhile().finally(() => {
      this.silent = false;
      for (const socket of this.sockets) socket.uncork();
    });
  }

  kill(): void {
    this.die();
    // KafkaJS does not listen for `close`, so without an error it would never notice.
    for (const socket of this.sockets) socket.destroy(new Crashed());
  }

  async close(): Promise<void> {
    this.die();
    await Promise.all([...this.sockets].map((socket) => firstOf(socket.end(), 'close')));
  }

  open(port: number, onConnect: () => void): Socket {
    if (this.dead) throw new Crashed();
    try {
      this.network.checkCapacity();
    } catch (error) {
      this.fail(error);
    }
    const socket = this.network.connect(port).once('connect', onConnect);
    // Every overlapping send may be waiting for this socket.
    socket.setMaxListeners(0);
    if (this.silent) socket.cork();
    this.sockets.add(socket.once('close', () => this.sockets.delete(socket)));
    return socket;
  }

  private die(): void {
    this.dead = true;
    for (const interrupt of this.interrupts) interrupt(new Crashed());
  }
}

/** Waits for the event, or for the socket's end. */
function firstOf(socket: Socket, event: string): Promise<void> {
  const names = [event, 'close', 'error'];
  return new Promise((resolve) => {
    const done = (): void => {
      for (const name of names) socket.off(name, done);
      resolve();
    };
    for (const name of names) socket.on(name, done);
  });
}
