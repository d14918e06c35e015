import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api, ResponseOf } from '@/server/wire/api';
import { ConnectionClosedError, WireClient } from '@/server/wire/client';
import { Metadata } from '@/server/wire/generated/metadata';
import type { Draft } from '@/server/wire/schema';
import { ClusterError } from '../cluster';
import { type Address, formatAddress, type Route, UnansweredError, UnreachableError } from './address';

const ANSWER_LIMIT_MS = 15_000;
const FIRST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 100;

/** A broker by its id, or whichever one answers. */
export type Target = number | 'any';
export type ClusterMetadata = ResponseOf<typeof Metadata>;
export type PartitionMetadata = ClusterMetadata['topics'][number]['partitions'][number];

/** acklab's own connections to a real cluster, past the proxy. Closing them ends every call and wait. */
export class Brokers {
  /** A broker that leaves the cluster stays listed: it may return. */
  private readonly addresses = new Map<number, Address>();
  private readonly clients = new Map<string, Promise<WireClient>>();
  private readonly closing = new AbortController();
  /** Brokers learn of a change at different moments, so keeping to one keeps time from running backwards. */
  private favourite: Address | undefined;

  constructor(private readonly route: Route) {
    setMaxListeners(0, this.closing.signal);
  }

  get closed(): boolean {
    return this.closing.signal.aborted;
  }

  /** A new connection, which the caller owns. */
  async connect(broker: number): Promise<Socket> {
    return this.route.dial(this.addressOf(broker), this.closing.signal);
  }

  async call<Request, Response>(
    target: Target,
    api: Api<Request, Response>,
    version: number,
    body: NoInfer<Draft<Request>>,
  ): Promise<Response> {
    const address = target === 'any' ? await this.reachable() : this.addressOf(target);
    const client = await this.clientAt(address);
    const limit = setTimeout(() => client.close(), ANSWER_LIMIT_MS);
    try {
      return await client.call(api, version, body);
    } catch (error) {
      this.closing.signal.throwIfAborted();
      if (!(error instanceof ConnectionClosedError)) throw error;
      if (target === 'any') this.favourite = undefined;
      throw new UnansweredError(
        `The broker at ${formatAddress(address)} did not answer a ${api.name} request.`,
      );
    } finally {
      clearTimeout(limit);
    }
  }

  /** Its broker list holds only those that the controller takes for alive. */
  async metadata(topics: string[], target: Target = 'any'): Promise<ClusterMetadata> {
    const metadata = await this.call(target, Metadata, 8, {
      topics: topics.map((name) => ({ name })),
      allowAutoTopicCreation: false,
    });
    for (const { nodeId, host, port } of metadata.brokers) this.addresses.set(nodeId, { host, port });
    return metadata;
  }

  /** Asks until `check` gives something. `goal` completes the sentence "… waited for". */
  async until<Value>(
    goal: string,
    limitMs: number,
    check: () => Promise<Value | undefined | false>,
  ): Promise<Value> {
    const deadline = performance.now() + limitMs;
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 1.5, LONGEST_PAUSE_MS)) {
      let obstacle = '';
      try {
        const value = await check();
        if (value !== undefined && value !== false) return value;
      } catch (error) {
        if (!(error instanceof UnreachableError)) throw error;
        obstacle = ` ${error.message}`;
      }
      if (performance.now() > deadline) {
        throw new ClusterError(`acklab waited ${limitMs / 1000} s in vain for ${goal}.${obstacle}`);
      }
      await this.pause(pauseMs);
    }
  }

  async pause(ms: number): Promise<void> {
    const { signal } = this.closing;
    await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
  }

  close(): void {
    this.closing.abort(new ClusterError('The connection to the cluster has been closed.'));
    for (const pending of this.clients.values()) {
      pending.then(
        (client) => client.close(),
        () => undefined,
      );
    }
  }

  private addressOf(broker: number): Address {
    const address = this.addresses.get(broker);
    if (!address) throw new UnreachableError(`The cluster has not named a broker ${broker}.`);
    return address;
  }

  private async reachable(): Promise<Address> {
    const { favourite } = this;
    if (favourite && (await this.clientAt(favourite).catch(() => undefined))) return favourite;
    const candidates = [...this.route.seeds, ...this.addresses.values()];
    try {
      this.favourite = await Promise.any(
        candidates.map((address) => this.clientAt(address).then(() => address)),
      );
      return this.favourite;
    } catch (error) {
      // A broker that refused the login says more than one that is down.
      const { errors } = error as AggregateError;
      throw errors.find((cause) => !(cause instanceof UnreachableError)) ?? errors[0];
    }
  }

  private async clientAt(address: Address): Promise<WireClient> {
    this.closing.signal.throwIfAborted();
    const key = formatAddress(address);
    const known = this.clients.get(key);
    if (known) return known;
    const forget = (): boolean => this.clients.delete(key);
    const pending = this.route.dial(address, this.closing.signal).then((socket) => {
      socket.once('close', forget);
      return new WireClient(socket);
    });
    pending.catch(forget);
    this.clients.set(key, pending);
    return pending;
  }
}
