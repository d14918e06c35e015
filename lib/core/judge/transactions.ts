import { ascending, getOrAdd } from '@/lib/collections';
import type { BatchFacts, EventOf, RunEvent } from '@/lib/core/events/types';
import { range } from '@/lib/range';

/** The messages that an application put into one transaction. */
type Transaction = Set<number>;

export interface TornTransactions {
  /** All of their messages. */
  messages: number[];
  /** Those that a reader does not get with the rest. */
  missing: number[];
}

/** With a message, since a client may give one sequence to two batches before the log shows either. */
function keyOf({
  producerId,
  epoch,
  sequence,
  partition,
  messages,
}: BatchFacts & { partition: number }): string {
  return `${producerId}:${epoch}:${partition}:${sequence}:${messages[0]}`;
}

/** Knows transactions as the application meant them. The log's markers may draw the lines elsewhere. */
export class Transactions {
  private readonly begun = new Map<number, number[]>();
  /** By producer and epoch. */
  private readonly open = new Map<number, Map<number, Transaction>>();
  private readonly ofSequence = new Map<string, Transaction>();
  private readonly ofStored = new Map<EventOf<'batch'>, Transaction>();

  add(event: RunEvent): void {
    if (event.type === 'unit-begun' && event.transactional)
      this.begun.set(event.producer, range(event.first, event.last));
    else if (event.type === 'request') this.sawRequest(event);
    else if (event.type === 'told') this.close(event);
    else if (event.type === 'batch' && event.transactional && event.topic === 'input') {
      const transaction = this.ofSequence.get(keyOf(event));
      if (transaction) this.ofStored.set(event, transaction);
    }
  }

  get isEmpty(): boolean {
    return this.ofStored.size === 0;
  }

  torn(committed: EventOf<'batch'>[]): TornTransactions {
    const readable = new Map<Transaction, Set<number>>();
    for (const batch of committed) {
      const transaction = this.ofStored.get(batch);
      if (!transaction) continue;
      const read = getOrAdd(readable, transaction, () => new Set());
      for (const message of batch.messages) read.add(message);
    }
    const torn = [...readable]
      .map(([whole, read]) => ({ whole, missing: [...whole].filter((one) => !read.has(one)) }))
      .filter(({ missing }) => missing.length > 0);
    return {
      messages: ascending(torn.flatMap(({ whole }) => [...whole])),
      missing: ascending(torn.flatMap(({ missing }) => missing)),
    };
  }

  private sawRequest({ producer, batches }: EventOf<'request'>): void {
    for (const batch of batches) {
      if (!batch.transactional) continue;
      const byEpoch = getOrAdd(this.open, producer, () => new Map());
      const transaction = getOrAdd(byEpoch, batch.epoch, () => new Set(this.begun.get(producer)));
      for (const message of batch.messages) transaction.add(message);
      this.ofSequence.set(keyOf(batch), transaction);
    }
  }

  private close({ producer, first }: EventOf<'told'>): void {
    const byEpoch = this.open.get(producer);
    for (const [epoch, transaction] of byEpoch ?? []) if (transaction.has(first)) byEpoch?.delete(epoch);
    this.begun.delete(producer);
  }
}
