import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { Connection, type RequestServer } from './connection';

const HOST = '127.0.0.1';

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
    return { host: HOST, port: this.port };
  }

  async listen(): Promise<void> {
    await once(this.server.listen(0, HOST), 'listening');
    this.server.on('error', this.requests.fail);
    this.port = (this.server.address() as AddressInfo).port;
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
