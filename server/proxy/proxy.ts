import type { Socket } from 'node:net';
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
  Partial<Omit<LinkOptions, 'inspector' | 'topicNames' | 'portOf' | 'clock'>> & { runtime?: Runtime };

/** Stands between one participant and the cluster, with a loopback port for each broker. It knows no fault. */
export class KafkaProxy {
  readonly participant: string;
  private readonly fronts = new Map<number, Promise<Front>>();
  private readonly brokerAtPort = new Map<number, number>();
  private readonly links = new Set<Link>();
  private readonly downBrokers = new Set<number>();
  private readonly linkOptions: LinkOptions;
  private readonly network: Network;
  private entrance: Front | undefined;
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
      portOf: async (broker) => (await this.frontOf(broker)).port,
    };
  }

  static async start(brokers: number[], options: ProxyOptions): Promise<KafkaProxy> {
    const proxy = new KafkaProxy(options);
    try {
      await Promise.all(brokers.map((broker) => proxy.frontOf(broker)));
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

  /** Opens one more port, for a client to bootstrap from. It leads to whichever broker is up. */
  async openEntrance(port: number): Promise<number> {
    const anyBroker = (): number =>
      [...this.fronts.keys()].find((broker) => !this.downBrokers.has(broker)) ?? -1;
    this.entrance = await new Front(this.network, (client) => this.relay(client, anyBroker()), port).listen();
    return this.entrance.port;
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
  async drain(): Promise<void> {
    await Promise.all([...this.links].map((link) => link.drained));
  }

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.fronts.values(), this.entrance].map(async (front) => (await front)?.close()),
    );
    for (const link of this.links) link.destroy();
  }

  private async updateFronts(): Promise<void> {
    const updates = [...this.fronts].map(async ([broker, front]) =>
      (await front).setRefusing(this.cutOff || this.downBrokers.has(broker)),
    );
    await Promise.all([...updates, this.entrance?.setRefusing(this.cutOff)]);
  }

  private frontOf(broker: number): Promise<Front> {
    const front = this.fronts.get(broker) ?? this.openFront(broker);
    this.fronts.set(broker, front);
    return front;
  }

  private async openFront(broker: number): Promise<Front> {
    const front = await new Front(this.network, (client) => this.relay(client, broker)).listen();
    this.brokerAtPort.set(front.port, broker);
    return front;
  }

  private relay(client: Socket, broker: number): void {
    const link = new Link(client, ++this.connections, broker, this.linkOptions);
    this.links.add(link);
    void link.drained.then(() => this.links.delete(link));
  }
}
