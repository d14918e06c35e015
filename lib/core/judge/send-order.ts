import type { RunEvent } from '@/lib/core/events/types';
import { range } from '@/lib/range';
import type { OwnClientFacts } from './own-client';

/**
 * The order that messages should keep. The bank's is that of their numbers, whichever producer sends them. A program of
 * the user's may have several producers that know nothing of each other, so there each has an order of its own.
 */
export class SendOrder {
  private readonly producers: number[] = [];
  private readonly ranks: (number | undefined)[] = [];
  private readonly aborted = new Set<number>();
  private highestRank = 0;

  constructor(private readonly ownClient: OwnClientFacts | undefined) {}

  add(event: RunEvent): void {
    const { ownClient } = this;
    if (!ownClient) return;
    if (event.type === 'told' && event.outcome === 'aborted')
      for (const message of range(event.first, event.last)) this.aborted.add(message);
    if (event.type !== 'request' || event.api !== 'produce') return;
    // The request's own list is sorted, and a batch that is sent anew need not be.
    for (const message of ownClient.sentToInput(event)) {
      this.producers[message] = event.producer;
      // What a program aborts by choice and sends later, it has put behind the others itself.
      if (this.aborted.delete(message) || !this.ranks[message]) this.ranks[message] = ++this.highestRank;
    }
  }

  producerOf(message: number): number {
    return this.producers[message] ?? 0;
  }

  rankOf(message: number): number {
    return this.ranks[message] ?? message;
  }
}
