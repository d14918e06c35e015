import { once } from 'node:events';
import type { Server, Socket } from 'node:net';
import type { Network } from '@/server/runtime/runtime';
import { listen } from '@/server/wire/sockets';

/** The proxy's port for one broker. It can refuse connections for real, as a dead host's port does. */
export class Front {
  private readonly server: Server;
  private placeholders: Socket[] = [];
  private refusing = false;
  private closed = false;
  private lastChange: Promise<void> = Promise.resolve();

  constructor(
    private readonly network: Network,
    private readonly onClient: (socket: Socket) => void,
    public port = 0,
  ) {
    this.server = network.createServer({}, (socket) => this.accept(socket));
  }

  async listen(): Promise<this> {
    this.port = await listen(this.server, this.port);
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
    this.releasePlaceholders();
  }

  private accept(socket: Socket): void {
    if (!this.refusing) this.onClient(socket);
    else if (socket.remotePort !== this.placeholders[0]?.localPort) socket.resetAndDestroy();
    else this.placeholders.push(socket.on('error', () => undefined));
  }

  /** A connection to itself keeps the system from giving the port to another run while nothing listens. */
  private async stopListening(): Promise<void> {
    this.placeholders = [
      this.network.connect(this.port).on('error', (error) => this.server.emit('error', error)),
    ];
    while (this.placeholders.length < 2) await once(this.server, 'connection');
    this.server.close();
  }

  private async listenAgain(): Promise<void> {
    await this.listen();
    this.releasePlaceholders();
  }

  private releasePlaceholders(): void {
    for (const placeholder of this.placeholders.splice(0))
      placeholder
        .removeAllListeners('error')
        .on('error', () => undefined)
        .destroy();
  }
}
