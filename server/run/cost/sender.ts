import { setImmediate as nextTick } from 'node:timers/promises';
import kafkajs, { type Producer, type Sender as Target } from 'kafkajs';
import type { Mode } from '@/lib/cost/modes';
import type { Slice } from '@/lib/cost/prices';
import { type Conditions, MESSAGE_BYTES } from '@/lib/cost/types';
import { Client } from '@/server/actors/client';

const RECORD = { value: Buffer.alloc(MESSAGE_BYTES, 'x') };
/** A transaction's first request often finds the one before still ending; the default back-off would be the price. */
const RETRY = { retries: 20, initialRetryTime: 5 };

export interface SenderOptions {
  mode: Mode;
  conditions: Conditions;
  ports: number[];
  topic: string;
  transactionalId: string;
  fail(error: unknown): void;
}

/** A KafkaJS producer that sends as fast as one guarantee lets it. */
export class Sender {
  readonly client: Client;
  private readonly producer: Producer;

  constructor(private readonly options: SenderOptions) {
    const { mode, ports, transactionalId, fail } = options;
    this.client = new Client({ clientId: 'acklab-cost', ports, requestTimeoutMs: 30_000, fail });
    this.producer = this.client.kafka.producer({
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      allowAutoTopicCreation: false,
      idempotent: mode.idempotent,
      transactionalId: mode.transactionSize ? transactionalId : undefined,
      retry: RETRY,
    });
  }

  connect(): Promise<void> {
    return this.client.whileAlive(() => this.producer.connect());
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
    await this.client.whileAlive(async () => {
      if (!mode.transactionSize) return this.sendAll(this.producer, nextBatch, toldOf);
      for (; goesOn(); messages += mode.transactionSize)
        (await this.transact(mode.transactionSize)).forEach(toldOf);
    });
    return { messages, ms: performance.now() - startedAt, latenciesMs };
  }

  /** A broker serves a connection in order, so this resolves once all before it is written, or replicated. */
  async flush(acks: 1 | -1): Promise<void> {
    await this.client.whileAlive(() =>
      this.producer.send({ topic: this.options.topic, acks, messages: [{ value: '' }] }),
    );
  }

  /** Gives the times at which its sends began. */
  private async transact(size: number): Promise<number[]> {
    const transaction = await this.producer.transaction();
    const sentAts: number[] = [];
    let left = size;
    const nextBatch = (): number => {
      const batch = Math.min(left, this.options.conditions.batchSize);
      left -= batch;
      return batch;
    };
    await this.sendAll(transaction, nextBatch, (sentAt) => sentAts.push(sentAt));
    await transaction.commit();
    return sentAts;
  }

  private async sendAll(
    target: Target,
    nextBatch: () => number,
    onSent: (sentAt: number) => void,
  ): Promise<void> {
    const { mode, conditions, topic } = this.options;
    const acks = mode.acks === 'all' ? -1 : mode.acks;
    const lane = async (): Promise<void> => {
      for (let batch = nextBatch(); batch > 0; batch = nextBatch()) {
        const sentAt = performance.now();
        await target.send({ topic, acks, messages: Array(batch).fill(RECORD) });
        onSent(sentAt);
        // With acks=0 a send waits for nothing, so the loop would starve the proxy.
        if (acks === 0) await nextTick();
      }
    };
    await Promise.all(Array.from({ length: conditions.sendsAtOnce }, lane));
  }
}
