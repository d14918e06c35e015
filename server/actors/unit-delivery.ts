import type { Transaction } from 'kafkajs';
import type { Emit, EventOf, Outcome } from '@/lib/events/types';
import type { Settings } from '@/lib/scenario/types';
import { Crashed, causeOf } from './client';
import type { ActorHooks, Interruption, Moment } from './hooks';
import type { Producer } from './producer';
import type { ProducerSlot } from './producer-slot';
import { accountOf } from './transfer';

type Again = EventOf<'unit-begun'>['again'];

export interface DeliveryContext {
  slot: ProducerSlot;
  hooks: ActorHooks;
  emit: Emit;
  partitions: number;
  signal: AbortSignal;
  pause(ms: number): Promise<void>;
  awaitMarkers(transactionalId: string): Promise<void>;
}

/** One producer's go at the unit. Once it has frozen, its successor owns the unit, and it is a zombie. */
interface Go {
  producer: Producer;
  attempt: number;
  zombie: boolean;
}

/** Sees one unit (a send, or a transaction) through to its last outcome, as `onError` and `source` say. */
export class UnitDelivery {
  private readonly span: { first: number; last: number };
  private attempts = 0;
  private mayRepeat: boolean;

  constructor(
    private readonly messages: number[],
    private readonly settings: Settings,
    private readonly context: DeliveryContext,
  ) {
    this.span = { first: messages[0] ?? 0, last: messages.at(-1) ?? 0 };
    this.mayRepeat = settings.application.onError !== 'skip';
  }

  async deliver(firstAgain?: Again): Promise<void> {
    let again = firstAgain;
    do {
      if (again) await this.context.hooks.beforeUnit();
      again = await this.goOnce(again);
    } while (again);
  }

  /** Gives the reason for another go, if there is one. */
  private async goOnce(again: Again): Promise<Again> {
    const { slot, emit, signal } = this.context;
    signal.throwIfAborted();
    const { producer, connected, release } = slot.lease(this.settings.producer);
    const go: Go = { producer, attempt: ++this.attempts, zombie: false };
    const transactional = producer.transactionalId !== undefined;
    try {
      emit({ type: 'unit-begun', producer: producer.number, ...this.span, transactional, again });
      await connected;
      const outcome = transactional ? await this.transact(go) : await this.sendPlain(go);
      if (outcome === 'success') await this.passMoment('after-success', this.messages, go);
      this.report(go, outcome);
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      return this.recover(go, error);
    } finally {
      release();
    }
  }

  private recover(go: Go, error: unknown): Again {
    const { onError, source } = this.settings.application;
    if (error instanceof Crashed && !go.zombie) {
      if (source === 'outbox') return 'crash';
      this.report(go, 'forgotten');
      return undefined;
    }
    this.report(go, 'error', causeOf(error));
    if (go.zombie || !this.mayRepeat || onError === 'skip') return undefined;
    this.mayRepeat = false;
    if (onError === 'restart') this.context.slot.replace(go.producer, 'restart');
    return onError;
  }

  private report({ producer, zombie }: Go, outcome: Outcome, error?: string): void {
    const about = { producer: producer.number, ...this.span, ...(error && { error }) };
    this.context.emit(zombie ? { type: 'zombie-ended', ...about } : { type: 'told', ...about, outcome });
  }

  private async sendPlain(go: Go): Promise<Outcome> {
    await this.send(this.messages, go);
    return 'success';
  }

  private async transact(go: Go): Promise<Outcome> {
    const { producer } = go;
    const { batchSize, intervalMs } = this.settings.application;
    await this.context.awaitMarkers(producer.transactionalId ?? '');
    const transaction = await producer.beginTransaction();
    try {
      for (let at = 0; at < this.messages.length; at += batchSize) {
        if (at > 0) await this.context.pause(intervalMs);
        await this.send(this.messages.slice(at, at + batchSize), go, transaction);
      }
      if ((await this.passMoment('before-commit', this.messages, go)) === 'abort') {
        await this.abort(transaction, producer);
        return 'aborted';
      }
      await producer.client.whileAlive(() => transaction.commit());
      return 'success';
    } catch (error) {
      await this.abort(transaction, producer);
      throw error;
    }
  }

  /** KafkaJS's producer is of no more use once a commit or an abort has failed. */
  private async abort(transaction: Transaction, producer: Producer): Promise<void> {
    await producer.client
      .whileAlive(() => transaction.abort())
      .catch(() => this.context.slot.replace(producer, 'failed-abort'));
  }

  private async send(messages: number[], go: Go, transaction?: Transaction): Promise<void> {
    const { awaitEachSend, keys } = this.settings.application;
    if (!awaitEachSend && !transaction) await go.producer.takeTurn();
    await this.passMoment('before-send', messages, go);
    await go.producer.send(messages, keys, transaction);
  }

  private async passMoment(
    name: Moment['name'],
    messages: number[],
    go: Go,
  ): Promise<Interruption | undefined> {
    if (go.zombie || go.producer.client.isDead) return undefined;
    const { hooks, slot, partitions } = this.context;
    const partitionOf = (message: number): number =>
      go.producer.partitioner.predict(
        accountOf(message, this.settings.application.keys),
        messages.indexOf(message),
        partitions,
      );
    const hit = await hooks.at({ name, messages, attempt: go.attempt, partitionOf });
    if (hit?.interruption === 'crash') {
      slot.crash(go.producer.number);
      throw new Crashed();
    }
    if (hit?.interruption === 'freeze') await this.freeze(go, hit.message);
    return hit?.interruption;
  }

  private async freeze(go: Go, message: number): Promise<void> {
    const { emit, slot } = this.context;
    go.zombie = true;
    emit({ type: 'producer-frozen', producer: go.producer.number, message });
    slot.replace(go.producer, 'zombie');
    await this.deliver('zombie');
    emit({ type: 'producer-woke', producer: go.producer.number });
  }
}
