import { firstIndex } from '@/lib/collections';

interface EndedTransaction {
  producerId: number;
  firstOffset: number;
  markerOffset: number;
  committed: boolean;
  /** No transaction that ends later began below this offset. */
  stableBelow: number;
}

/** Where each transaction with data in one log begins and ends. */
export class TransactionIndex {
  /** By producer id, in the order of their first offsets. */
  private readonly open = new Map<number, number>();
  private readonly ended: EndedTransaction[] = [];

  extend(producerId: number, offset: number): void {
    if (!this.open.has(producerId)) this.open.set(producerId, offset);
  }

  end(producerId: number, markerOffset: number, committed: boolean): void {
    const firstOffset = this.open.get(producerId);
    if (firstOffset === undefined) return;
    this.open.delete(producerId);
    const stableBelow = this.firstOpenOffset() ?? markerOffset + 1;
    this.ended.push({ producerId, firstOffset, markerOffset, committed, stableBelow });
  }

  openSince(producerId: number): number | undefined {
    return this.open.get(producerId);
  }

  /** A transaction holds it back until its marker, too, is below the high watermark. */
  lastStableOffset(highWatermark: number): number {
    let stable = Math.min(highWatermark, this.firstOpenOffset() ?? highWatermark);
    for (const { firstOffset } of this.endingFrom(highWatermark, highWatermark)) {
      stable = Math.min(stable, firstOffset);
    }
    return stable;
  }

  /** The aborted transactions that reach into the range, in the order of their markers. */
  abortedWithin(from: number, to: number): { producerId: number; firstOffset: number }[] {
    return this.endingFrom(from, to).filter(({ committed }) => !committed);
  }

  private endingFrom(offset: number, begunBelow: number): EndedTransaction[] {
    const first = firstIndex(this.ended, ({ markerOffset }) => markerOffset >= offset);
    const last = firstIndex(this.ended, ({ stableBelow }) => stableBelow >= begunBelow);
    return this.ended.slice(first, last + 1).filter(({ firstOffset }) => firstOffset < begunBelow);
  }

  private firstOpenOffset(): number | undefined {
    return this.open.values().next().value;
  }
}
