import type { Server, Socket } from 'node:net';
import type { Network } from '@/server/runtime/runtime';
import { LOOPBACK, listen } from '@/server/wire/sockets';
import { Connection, type RequestServer } from './connection';

const OPTIONS = { noDelay: true, allowHalfOpen: true };

/** One broker's loopback port. It stays bound while the broker is down, so that no other run can get it. */
export class Listener {
  private readonly connections = new Set<Connection>();
  private readonly server: Server;
  private port = 0;

  constructor(
    private readonly network: Network,
    private readonly requests: RequestServer,
    private readonly isRunning: () => boolean,
  ) {
    this.server = network.createServer(OPTIONS, (socket) => this.accept(socket));
  }

  get address(): { host: string; port: number } {
    return { host: LOOPBACK, port: this.port };
  }

  async listen(): Promise<void> {
    this.port = await listen(this.server);
    this.server.on('error', this.requests.fail);
  }

  connect(withinProcess: boolean): Socket {
    const ends = withinProcess && this.network.pair?.(OPTIONS);
    if (!ends) return this.network.connect(this.port);
    this.accept(ends[1]);
    return ends[0];
  }

  hangUpAll(): void {
    for (const connection of this.connections) connection.hangUp();
  }

  async close(): Promise<void> {
    this.hangUpAll();
    await new Promise((closed) => this.server.close(closed));
  }

  private accept(socket: Socket): void {
    const connection: Connection = new Connection(socket, this.requests, () =>
      this.connections.delete(connection),
    );
    this.connections.add(connection);
    if (!this.isRunning()) connection.hangUp();
  }
}
