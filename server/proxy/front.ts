import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { LOOPBACK } from './rewrites';

/** The proxy's port for one broker. It can refuse connections for real, as a dead host's port does. */
export class Front {
  private readonly server = createServer((socket) => this.accept(socket));
  private keepers: Socket[] = [];
  private refusing = false;
  private closed = false;
  private lastChange: Promise<void> = Promise.resolve();

  constructor(
    private readonly onClient: (socket: Socket) => void,
    public port = 0,
  ) {}

  async listen(): Promise<this> {
    await once(this.server.listen(this.port, LOOPBACK), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  setRefusing(refusing: boolean): Promise<void> {
    this.lastChange = this.lastChange.then(async () => {
      if (this.closed || refusing === this.refusing) return;
      this.refusing = refusing;
      await (refusing ? this.stopListening() : this.listenAgain());
    });
    return this.lastChange;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.lastChange.catch(() => undefined);
    this.server.close();
    this.releaseKeepers();
  }

  private accept(socket: Socket): void {
    if (!this.refusing) this.onClient(socket);
    else if (socket.remotePort !== this.keepers[0]?.localPort) socket.resetAndDestroy();
    else this.keepers.push(socket.on('error', () => undefined));
  }

  /** A connection to itself keeps the system from giving the port to another run while nothing listens. */
  private async stopListening(): Promise<void> {
    this.keepers = [connect(this.port, LOOPBACK).on('error', (error) => this.server.emit('error', error))];
    while (this.keepers.length < 2) await once(this.server, 'connection');
    this.server.close();
  }

  private async listenAgain(): Promise<void> {
    await this.listen();
    this.releaseKeepers();
  }

  private releaseKeepers(): void {
    for (const keeper of this.keepers.splice(0))
      keeper
        .removeAllListeners('error')
        .on('error', () => undefined)
        .destroy();
  }
}
