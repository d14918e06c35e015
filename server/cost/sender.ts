import { setImmediate as nextTick } from 'node:timers/promises';
import type { Mode } from '@/lib/features/cost/modes';
import type { Slice } from '@/lib/features/cost/prices';
import { type Conditions, MESSAGE_BYTES } from '@/lib/features/cost/types';
import type { Client, Producer } from '@/server/clients/driver';

const RECORD = { value: 'x'.repeat(MESSAGE_BYTES) };

export interface SenderOptions {
  mode: Mode;
  conditions: Conditions;
  topic: string;
  transactionalId: string;
  /** Of a client that has a buffer. */
  lingerMs?: number;
}

/** A producer that sends as fast as one guarantee lets it. */
export class Sender {
  readonly producer: Producer;

  constructor(
    readonly client: Client,
    private readonly options: SenderOptions,
  ) {
    const { mode, transactionalId, lingerMs } = options;
    this.producer = client.producer({
      acks: mode.acks,
      'enable.idempotence': mode.idempotent,
      'transactional.id': mode.transactionSize ? transactionalId : null,
      // A transaction's first request often finds the one before still ending; the default back-off would be the price.
      retries: 20,
      'retry.backoff.ms': 5,
      'linger.ms': lingerMs,
    });
  }

  /** Sends or transactions for as long as `more` says so, given the messages so far; one at least. */
  async slice(more: (messages: number) => boolean): Promise<Slice> {
    const { mode, conditions } = this.options;
    const startedAt = performance.now();
    const latenciesMs: number[] = [];
    let messages = 0;
    const goesOn = (): boolean => messages === 0 || more(messages);
    const toldOf = (sentAt: number): void => void latenciesMs.push(performance.now() - sentAt);
    const nextBatch = (): number => {
      if (!goesOn()) return 0;
      messages += conditions.batchSize;
      return conditions.batchSize;
    };
    if (mode.transactionSize) {
      for (; goesOn(); messages += mode.transactionSize)
        (await this.transact(mode.transactionSize)).forEach(toldOf);
    } else await this.sendAll(nextBatch, toldOf);
    return { messages, ms: performance.now() - startedAt, latenciesMs };
  }

  /** Gives the times at which its sends began. */
  private async transact(size: number): Promise<number[]> {
    await this.producer.begin();
    const sentAts: number[] = [];
    let left = size;
    const nextBatch = (): number => {
      const batch = Math.min(left, this.options.conditions.batchSize);
      left -= batch;
      return batch;
    };
    await this.sendAll(nextBatch, (sentAt) => sentAts.push(sentAt));
    await this.producer.commit();
    return sentAts;
  }

  private async sendAll(nextBatch: () => number, onSent: (sentAt: number) => void): Promise<void> {
    const { mode, conditions, topic } = this.options;
    const lane = async (): Promise<void> => {
      for (let batch = nextBatch(); batch > 0; batch = nextBatch()) {
        const sentAt = performance.now();
        await this.producer.send(topic, Array(batch).fill(RECORD));
        onSent(sentAt);
        // With acks=0 a send waits for nothing, so the loop would starve the proxy.
        if (mode.acks === 0) await nextTick();
      }
    };
    await Promise.all(Array.from({ length: conditions.sendsAtOnce }, lane));
  }
}
