import { isDeepStrictEqual } from 'node:util';
import pLimit, { type LimitFunction } from 'p-limit';
import type { EventOf } from '@/lib/core/events/types';
import type { ProducerSettings } from '@/lib/core/scenario/types';
import type { Client, Producer, RequestTimeout } from '@/server/clients/driver';
import type { RunContext } from '@/server/participants/participant';
import type { RequestFacts } from '@/server/proxy/exchange';
import type { KafkaProxy } from '@/server/proxy/proxy';
import { clientIdOf } from './client-id';

type Reason = EventOf<'producer-started'>['reason'];

/** One process, with one producer id. */
export interface Instance {
  number: number;
  settings: ProducerSettings;
  /** The scenario's, made unique to the run. */
  transactionalId: string | null;
  client: Client;
  producer: Producer;
  /** Rejects if the producer could not connect. */
  connected: Promise<void>;
  /** Keeps sends that overlap in their order, until each is handed to the client. */
  inLine: LimitFunction;
}

/** The application's current producer, and those it has replaced until their last send is over. */
export class ProducerSlot {
  readonly transactionalIds = new Set<string>();
  private current: Instance | undefined;
  private readonly users = new Map<Instance, number>();
  private readonly closing = new Map<Instance, Promise<void>>();
  private started = 0;
  private nextReason: Reason = 'first';

  constructor(
    private readonly run: RunContext,
    private readonly proxy: KafkaProxy,
  ) {}

  holdsOtherSettings(settings: ProducerSettings): boolean {
    const held = this.current?.settings;
    return held !== undefined && held !== settings && !isDeepStrictEqual(held, settings);
  }

  /** Lends the producer with these settings. One that is replaced meanwhile closes once its last user is done. */
  async use<Result>(
    settings: ProducerSettings,
    work: (instance: Instance) => Promise<Result>,
  ): Promise<Result> {
    if (this.current && this.holdsOtherSettings(settings)) this.replace(this.current, 'change');
    this.current ??= this.start(settings);
    const instance = this.current;
    this.countUsers(instance, 1);
    try {
      return await work(instance);
    } finally {
      this.countUsers(instance, -1);
    }
  }

  /** The next user gets a new producer. Sends that fail together replace theirs only once. */
  replace(instance: Instance, reason: Reason): void {
    if (this.current !== instance) return;
    this.current = undefined;
    this.nextReason = reason;
    this.countUsers(instance, 0);
  }

  crash(number: number): void {
    const instance = this.instances().find((known) => known.number === number);
    if (!instance || instance.client.isDead) return;
    this.run.emit({ type: 'producer-crashed', producer: number });
    instance.client.kill();
    this.replace(instance, 'crash');
  }

  /** A producer that lives and hangs up on a request has given up waiting for it. */
  hungUp(request: RequestFacts, sentAt: number): void {
    const instance = this.instances().find(({ number }) => number === request.producer);
    if (!instance || instance.client.isDead) return;
    this.run.emit({ type: 'timed-out', request: request.request });
    this.run.timedOut({ sentAt, timeoutMs: instance.settings['request.timeout.ms'] }, request);
  }

  async close(): Promise<void> {
    for (const instance of this.users.keys()) this.retire(instance);
    await Promise.all(this.closing.values());
  }

  killAll(): void {
    for (const { client } of this.instances()) client.kill();
  }

  private instances(): Instance[] {
    return [...this.users.keys(), ...this.closing.keys()];
  }

  private start(settings: ProducerSettings): Instance {
    const { runId, runtime, scenario, session, driver, emit, fail } = this.run;
    const number = ++this.started;
    const written = settings['transactional.id'];
    const transactionalId = written === null ? null : `acklab-${runId}-producer-${written}`;
    if (transactionalId) this.transactionalIds.add(transactionalId);
    const client = driver(
      {
        clientId: clientIdOf('producer', number),
        ports: this.proxy.ports,
        network: runtime.network,
        requestTimeoutMs: settings['request.timeout.ms'],
      },
      { fail, timedOut: (timeout) => this.timedOut(timeout) },
    );
    const producer = client.producer({ ...settings, 'transactional.id': transactionalId }, scenario.seed);
    emit({ type: 'producer-started', producer: number, settings, reason: this.nextReason });
    const connected = producer.connect(session.names.input);
    const instance = { number, settings, transactionalId, client, producer, connected, inLine: pLimit(1) };
    // KafkaJS would go on without a producer id after a failed connect, silently not idempotent.
    connected.catch(() => this.replace(instance, 'restart'));
    return instance;
  }

  private timedOut(timeout: RequestTimeout): void {
    const request = this.proxy.pendingExchange(timeout.clientId, timeout.port, timeout.correlationId)?.facts;
    if (request) this.run.emit({ type: 'timed-out', request: request.request });
    this.run.timedOut(timeout, request);
  }

  private countUsers(instance: Instance, change: number): void {
    const users = (this.users.get(instance) ?? 0) + change;
    this.users.set(instance, users);
    if (users <= 0 && this.current !== instance) this.retire(instance);
  }

  private retire(instance: Instance): void {
    this.users.delete(instance);
    const closed = instance.client.close().then(() => void this.closing.delete(instance));
    this.closing.set(instance, closed);
  }
}
