import type { Socket } from 'node:net';
import { getOrAdd } from '@/lib/collections';
import { range } from '@/lib/range';
import type { Brokers } from './brokers';

const SPARES = 2;

/**
 * The connections of a run's clients, made ahead of need. A client's connection to the proxy is there at once,
 * so it would send into the time that TLS and SASL take, and a fault would then hit more than its one request.
 */
export class RunConnections {
  private readonly sockets = new Set<Socket>();
  private readonly spares = new Map<number, Promise<Socket | undefined>[]>();

  constructor(private readonly link: Brokers) {}

  async stock(brokers: number[]): Promise<void> {
    await Promise.all(brokers.flatMap((broker) => range(1, SPARES).map(() => this.addSpare(broker))));
  }

  async take(broker: number): Promise<Socket> {
    const next = this.spares.get(broker)?.shift();
    if (next) void this.addSpare(broker);
    const spare = await next;
    return spare && !spare.destroyed ? spare : this.open(broker);
  }

  close(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  private addSpare(broker: number): Promise<unknown> {
    const spare = this.open(broker).catch(() => undefined);
    getOrAdd(this.spares, broker, () => []).push(spare);
    return spare;
  }

  private async open(broker: number): Promise<Socket> {
    const socket = await this.link.connect(broker);
    this.sockets.add(socket);
    if (this.link.closed) this.close();
    // Only a socket that is being read notices that its broker has gone.
    return socket.once('close', () => this.sockets.delete(socket)).resume();
  }
}
