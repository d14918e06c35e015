import { firstIndex } from '@/lib/collections';
import { decodeBatchHeader, decodeMarker } from '@/server/wire/record-batch';
import { type Entry, Log } from './log';
import { ProducerStates } from './producer-states';
import { TransactionIndex } from './transaction-index';

/** A log of record batches. All that it knows of producers and transactions follows from its own entries. */
export class BatchLog extends Log<Buffer> {
  producers = new ProducerStates();
  transactions = new TransactionIndex();
  /** The records below it count as deleted. */
  start = 0;
  /** The offsets in Kafka's sparse index: the last one of a batch, every so many bytes. */
  private indexed: number[] = [];
  private bytesSinceIndexed = 0;

  constructor(private readonly indexIntervalBytes: () => number) {
    super();
  }

  /** Kafka lists aborted transactions up to the next offset in its index, so also some beyond what a Fetch returns. */
  abortedFor(
    from: number,
    reached: number,
    endsWithBatch: boolean,
  ): { producerId: number; firstOffset: number }[] {
    let slot = firstIndex(this.indexed, (offset) => offset >= reached);
    // Its search steps over the index's first entry if that is an exact hit.
    const [next] = this.from(reached);
    if (endsWithBatch && next && next.end - 1 === this.indexed[0]) slot++;
    return this.transactions.abortedWithin(from, this.indexed[slot] ?? this.end);
  }

  override append(entry: Entry<Buffer>): void {
    super.append(entry);
    this.learnFrom(entry);
  }

  override truncate(end: number): void {
    super.truncate(end);
    this.producers = new ProducerStates();
    this.transactions = new TransactionIndex();
    this.start = Math.min(this.start, this.end);
    this.indexed = [];
    this.bytesSinceIndexed = 0;
    for (const entry of this.entries) this.learnFrom(entry);
  }

  override reopen(): void {
    this.producers.reduceToSnapshot();
  }

  private learnFrom({ payload, end }: Entry<Buffer>): void {
    if (this.bytesSinceIndexed > this.indexIntervalBytes()) {
      this.indexed.push(end - 1);
      this.bytesSinceIndexed = 0;
    }
    this.bytesSinceIndexed += payload.length;
    const header = decodeBatchHeader(payload);
    if (header.producerId < 0) return;
    const marker = decodeMarker(payload, header);
    this.producers.record(header, marker);
    if (marker) this.transactions.end(header.producerId, header.baseOffset, marker.commit);
    else if (header.transactional) this.transactions.extend(header.producerId, header.baseOffset);
  }
}
