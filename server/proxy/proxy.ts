import type { Socket } from 'node:net';
import { getOrAdd } from '@/lib/collections';
import { type Network, REAL_RUNTIME, type Runtime } from '@/server/runtime/runtime';
import type { Exchange } from './exchange';
import { Front } from './front';
import { Inspector } from './inspector';
import { Link, type LinkOptions } from './link';
import type { Observer } from './readers/reader';
import { TopicNames } from './topic-names';

/** Without `onRequest`, `onCommit` and `latencyMs`, it breaks and delays nothing. */
export type ProxyOptions = Observer &
  Pick<LinkOptions, 'participant' | 'connect'> &
  Partial<Omit<LinkOptions, 'inspector' | 'topicNames' | 'portOf' | 'clock' | 'door'>> & {
    runtime?: Runtime;
  };

/** Stands between one participant and the cluster, with a loopback port for each broker. It knows no fault. */
export class KafkaProxy {
  readonly participant: string;
  /** By door, then broker. */
  private readonly doors = new Map<number, Map<number, Promise<Front>>>();
  private readonly entrances: Front[] = [];
  private readonly brokerAtPort = new Map<number, number>();
  private readonly links = new Set<Link>();
  private readonly downBrokers = new Set<number>();
  private readonly linkOptions: Omit<LinkOptions, 'door' | 'portOf'>;
  private readonly network: Network;
  private cutOff = false;
  private dismissed = false;
  private connections = 0;

  private constructor(options: ProxyOptions) {
    const { onRequest = () => 'forward', latencyMs = () => 0, emit = () => undefined } = options;
    const inspector = new Inspector(options, emit);
    const { clock, network } = options.runtime ?? REAL_RUNTIME;
    this.participant = options.participant;
    this.network = network;
    this.linkOptions = {
      ...options,
      clock,
      onRequest,
      onCommit: options.onCommit ?? (() => 'forward'),
      latencyMs,
      emit,
      inspector,
      topicNames: new TopicNames(),
    };
  }

  static async start(brokers: number[], options: ProxyOptions): Promise<KafkaProxy> {
    const proxy = new KafkaProxy(options);
    try {
      await Promise.all(brokers.map((broker) => proxy.frontOf(0, broker)));
      return proxy;
    } catch (error) {
      await proxy.close();
      throw error;
    }
  }

  /** The seed ports, in the order of their brokers. */
  get ports(): number[] {
    return [...this.brokerAtPort].sort(([, a], [, b]) => a - b).map(([port]) => port);
  }

  /**
   * Opens one more port, for a client to bootstrap from. It leads to whichever broker is up, and the client learns the
   * ports of one door.
   */
  async openEntrance(port: number, doorNow = (): number => 0): Promise<number> {
    const anyBroker = (): number =>
      [...this.brokerAtPort.values()].sort((a, b) => a - b).find((broker) => !this.downBrokers.has(broker)) ??
      -1;
    const onClient = (client: Socket): void => this.relay(client, doorNow(), anyBroker());
    const entrance = await new Front(this.network, onClient, port).listen();
    this.entrances.push(entrance);
    if (this.cutOff) await entrance.setRefusing(true);
    return entrance.port;
  }

  hasClientsAt(door: number): boolean {
    return [...this.links].some((link) => link.door === door && link.hasClient);
  }

  pendingExchange(clientId: string, port: number, correlationId: number): Exchange | undefined {
    return [...this.links]
      .filter((link) => link.broker === this.brokerAtPort.get(port))
      .map((link) => link.pendingExchange(clientId, correlationId))
      .findLast((exchange) => exchange !== undefined);
  }

  /** A port of the proxy must refuse when its broker's does, or a client with acks=0 would write into the void. */
  setBrokerDown(broker: number, down: boolean): Promise<void> {
    if (down) this.downBrokers.add(broker);
    else this.downBrokers.delete(broker);
    return this.updateFronts();
  }

  /** Cuts every connection and refuses new ones, or ends that. */
  async setCutOff(cutOff: boolean): Promise<void> {
    this.cutOff = cutOff || this.dismissed;
    await this.updateFronts();
    if (cutOff) for (const link of this.links) link.cut('proxy');
  }

  /** Hangs up on every client, for good. What one wrote before it left is still on its way, and arrives. */
  async dismissClients(): Promise<void> {
    this.dismissed = this.cutOff = true;
    await this.updateFronts();
    for (const link of this.links) if (link.hasClient) link.cut('proxy');
  }

  /** For when the clients are gone: resolves once the brokers have handled all that was forwarded. */
  async drain(door?: number): Promise<void> {
    const links = [...this.links].filter((link) => door === undefined || link.door === door);
    await Promise.all(links.map((link) => link.drained));
  }

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.fronts.map(([, front]) => front), ...this.entrances].map(async (front) =>
        (await front).close(),
      ),
    );
    for (const link of this.links) link.destroy();
  }

  private get fronts(): [broker: number, Promise<Front>][] {
    return [...this.doors.values()].flatMap((fronts) => [...fronts]);
  }

  private refuses(broker: number): boolean {
    return this.cutOff || this.downBrokers.has(broker);
  }

  private async updateFronts(): Promise<void> {
    const updates = this.fronts.map(async ([broker, front]) =>
      (await front).setRefusing(this.refuses(broker)),
    );
    await Promise.all([...updates, ...this.entrances.map((entrance) => entrance.setRefusing(this.cutOff))]);
  }

  private frontOf(door: number, broker: number): Promise<Front> {
    const fronts = getOrAdd(this.doors, door, () => new Map());
    return getOrAdd(fronts, broker, () => this.openFront(door, broker));
  }

  private async openFront(door: number, broker: number): Promise<Front> {
    const front = await new Front(this.network, (client) => this.relay(client, door, broker)).listen();
    if (door === 0) this.brokerAtPort.set(front.port, broker);
    if (this.refuses(broker)) await front.setRefusing(true);
    return front;
  }

  private relay(client: Socket, door: number, broker: number): void {
    const portOf = async (other: number): Promise<number> => (await this.frontOf(door, other)).port;
    const link = new Link(client, ++this.connections, broker, { ...this.linkOptions, door, portOf });
    this.links.add(link);
    void link.drained.then(() => this.links.delete(link));
  }
}
