import { setImmediate as nextTick, setTimeout as sleep } from 'node:timers/promises';
import type { Emit } from '@/lib/events/types';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import type { Settings } from '@/lib/scenario/types';
import { causeOf } from './client';
import type { ActorHooks } from './hooks';
import type { ProducerWiring } from './producer';
import { ProducerSlot } from './producer-slot';
import { type DeliveryContext, UnitDelivery } from './unit-delivery';

export class ConnectError extends Error {
  override readonly name = 'ConnectError';
}

export interface ProducerApplicationOptions extends ProducerWiring {
  messages: number;
  partitions: number;
  /** Asked once for each unit, just before it begins. */
  settingsFrom(message: number): Settings;
  awaitMarkers(transactionalId: string): Promise<void>;
  hooks: ActorHooks;
  emit: Emit;
  signal: AbortSignal;
}

/** The bank's sending side: it takes the transfers in order, and hands them to its producer unit by unit. */
export class ProducerApplication {
  private readonly slot: ProducerSlot;
  private readonly context: DeliveryContext;
  private readonly unresolved = new Set<Promise<void>>();
  private readonly stopping = new AbortController();
  private failure: { error: unknown } | undefined;

  constructor(private readonly options: ProducerApplicationOptions) {
    this.slot = new ProducerSlot(options, options.emit);
    this.context = { ...options, slot: this.slot, pause: (ms) => this.pause(ms) };
  }

  /** Connects the first producer, so that a network on which nothing can be sent is told from a failed send. */
  private async connect(): Promise<void> {
    const { connected, release } = this.slot.lease(this.options.settingsFrom(1).producer);
    await connected.finally(release).catch((error: unknown) => {
      const advice = 'request.timeout.ms may be shorter than a round trip';
      throw new ConnectError(`The producer could not connect (${causeOf(error)}); ${advice}.`);
    });
  }

  /** Resolves once every unit has its outcome. */
  async sendAll(): Promise<void> {
    const { messages, hooks, signal } = this.options;
    await this.connect();
    for (let next = 1, units = 1; next <= messages; units++) {
      await hooks.beforeUnit();
      signal.throwIfAborted();
      if (this.failure || (this.stopping.signal.aborted && next > 1)) break;
      const settings = this.options.settingsFrom(next);
      const { batchSize, transactionSize, awaitEachSend, intervalMs } = settings.application;
      const transactional = settings.producer['transactional.id'] !== null;
      const unit = range(next, Math.min(messages, next + (transactional ? transactionSize : batchSize) - 1));
      next += unit.length;

      if (this.slot.holdsOtherSettings(settings.producer)) await Promise.all(this.unresolved);
      const delivery = new UnitDelivery(unit, settings, this.context).deliver();
      if (awaitEachSend || transactional) await delivery;
      else await this.letOverlap(delivery);
      if (settings.producer.acks === 0 && units % LIMITS.unresolvedSends === 0) await this.breathe(settings);
      if (next <= messages) await this.pause(intervalMs);
    }
    await Promise.all(this.unresolved);
    if (this.failure) throw this.failure.error;
  }

  /** No further unit begins, and the one under way hurries. */
  stop(): void {
    this.stopping.abort();
  }

  crash(producer: number): void {
    this.slot.crash(producer);
  }

  close(): Promise<void> {
    return this.slot.close();
  }

  kill(): void {
    this.stop();
    this.slot.kill();
  }

  private async letOverlap(delivery: Promise<void>): Promise<void> {
    const tracked = delivery
      .catch((error: unknown) => {
        this.failure ??= { error };
      })
      .finally(() => this.unresolved.delete(tracked));
    this.unresolved.add(tracked);
    if (this.unresolved.size >= LIMITS.unresolvedSends) await Promise.race(this.unresolved);
    await nextTick();
  }

  /** With acks=0 a send never waits for anything, so the loop would starve the process and fill its memory. */
  private async breathe({ producer }: Settings): Promise<void> {
    const lease = this.slot.lease(producer);
    await lease.producer.takeTurn().finally(lease.release);
  }

  private async pause(ms: number): Promise<void> {
    if (ms > 0) await sleep(ms, undefined, { signal: this.stopping.signal }).catch(() => undefined);
  }
}
