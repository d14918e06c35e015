import { createServer, type Socket } from 'node:net';
import { LOOPBACK, listen } from '@/server/wire/sockets';
import { Connection, type RequestServer } from './connection';

/** One broker's loopback port. It stays bound while the broker is down, so that no other run can get it. */
export class Listener {
  private readonly connections = new Set<Connection>();
  private readonly server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) =>
    this.accept(socket),
  );
  private port = 0;

  constructor(
    private readonly requests: RequestServer,
    private readonly isRunning: () => boolean,
  ) {}

  get address(): { host: string; port: number } {
    return { host: LOOPBACK, port: this.port };
  }

  async listen(): Promise<void> {
    this.port = await listen(this.server);
    this.server.on('error', this.requests.fail);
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
