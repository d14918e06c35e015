import { decodeBatchHeader, decodeMarker } from '@/server/wire/record-batch';
import { type Entry, Log } from './log';
import { ProducerStates } from './producer-states';
import { TransactionIndex } from './transaction-index';

/** A log of record batches. All that it knows of producers and transactions follows from its own entries. */
export class BatchLog extends Log<Buffer> {
  producers = new ProducerStates();
  transactions = new TransactionIndex();

  override append(entry: Entry<Buffer>): void {
    super.append(entry);
    this.learnFrom(entry);
  }

  override truncate(end: number): void {
    super.truncate(end);
    this.producers = new ProducerStates();
    this.transactions = new TransactionIndex();
    for (const entry of this.entries) this.learnFrom(entry);
  }

  override reopen(): void {
    this.producers.reduceToSnapshot();
  }

  private learnFrom({ payload }: Entry<Buffer>): void {
    const header = decodeBatchHeader(payload);
    if (header.producerId < 0) return;
    const marker = decodeMarker(payload, header);
    this.producers.record(header, marker);
    if (marker) this.transactions.end(header.producerId, header.baseOffset, marker.commit);
    else if (header.transactional) this.transactions.extend(header.producerId, header.baseOffset);
  }
}
