import { isDeepStrictEqual } from 'node:util';
import type { Emit, EventOf } from '@/lib/events/types';
import type { ProducerSettings } from '@/lib/scenario/types';
import { Producer, type ProducerWiring } from './producer';

type Reason = EventOf<'producer-started'>['reason'];

export interface Lease {
  producer: Producer;
  /** Rejects if the producer could not connect. */
  connected: Promise<void>;
  release(): void;
}

/** The application's current producer, and those it has replaced until their last send is over. */
export class ProducerSlot {
  private current: Omit<Lease, 'release'> | undefined;
  private readonly users = new Map<Producer, number>();
  private readonly closing = new Map<Producer, Promise<void>>();
  private started = 0;
  private nextReason: Reason = 'first';

  constructor(
    private readonly wiring: ProducerWiring,
    private readonly emit: Emit,
  ) {}

  holdsOtherSettings(settings: ProducerSettings): boolean {
    const held = this.current?.producer.settings;
    return held !== undefined && held !== settings && !isDeepStrictEqual(held, settings);
  }

  lease(settings: ProducerSettings): Lease {
    if (this.current && this.holdsOtherSettings(settings)) this.replace(this.current.producer, 'change');
    this.current ??= this.start(settings);
    const { producer } = this.current;
    this.countUsers(producer, 1);
    return { ...this.current, release: () => this.countUsers(producer, -1) };
  }

  /** The next lease gets a new producer. Sends that fail together replace theirs only once. */
  replace(producer: Producer, reason: Reason): void {
    if (this.current?.producer !== producer) return;
    this.current = undefined;
    this.nextReason = reason;
    this.countUsers(producer, 0);
  }

  crash(number: number): void {
    const producer = [...this.users.keys(), ...this.closing.keys()].find((known) => known.number === number);
    if (!producer || producer.client.isDead) return;
    this.emit({ type: 'producer-crashed', producer: number });
    producer.client.crash();
    this.replace(producer, 'crash');
  }

  async close(): Promise<void> {
    for (const producer of this.users.keys()) this.retire(producer);
    await Promise.all(this.closing.values());
  }

  /** Silences every producer at once. */
  kill(): void {
    for (const producer of [...this.users.keys(), ...this.closing.keys()]) producer.client.crash();
  }

  private start(settings: ProducerSettings): Omit<Lease, 'release'> {
    const producer = new Producer(++this.started, settings, this.wiring);
    this.emit({ type: 'producer-started', producer: producer.number, settings, reason: this.nextReason });
    const connected = producer.connect();
    // KafkaJS would go on without a producer id after a failed connect, silently not idempotent.
    connected.catch(() => this.replace(producer, 'restart'));
    return { producer, connected };
  }

  private countUsers(producer: Producer, change: number): void {
    const users = (this.users.get(producer) ?? 0) + change;
    this.users.set(producer, users);
    if (users <= 0 && this.current?.producer !== producer) this.retire(producer);
  }

  private retire(producer: Producer): void {
    this.users.delete(producer);
    const closed = producer.client.close().then(() => void this.closing.delete(producer));
    this.closing.set(producer, closed);
  }
}
