import type { BatchFacts, PartitionAnswer } from '@/lib/core/events/types';
import type { CommittedReader } from './committed-reader';

/** Kafka remembers five batches of a producer; a few more cover several producers on one partition. */
const REMEMBERED_ANSWERS = 32;

interface AnsweredBatch {
  batch: BatchFacts;
  offset: number;
}

/**
 * Tells when the broker took a batch for a repeat. Its answer does not say so: it is a plain success,
 * with the offset of the batch that was stored before.
 */
export class RepeatFinder {
  private answered: AnsweredBatch[] = [];

  constructor(private readonly log: CommittedReader) {}

  /** The stored batch that this one was taken for. `logEnd` is where the log ended when it was forwarded. */
  originalOf(batch: BatchFacts, { error, offset }: PartitionAnswer, logEnd: number): BatchFacts | undefined {
    if (batch.producerId < 0 || error !== null) return undefined;
    if (offset < logEnd) return this.log.batchAt(offset)?.batch;
    // The watcher of a real cluster lags, so earlier answers count as evidence too.
    const earlier = this.answered.find(
      (candidate) =>
        candidate.offset === offset &&
        candidate.batch.producerId === batch.producerId &&
        candidate.batch.sequence === batch.sequence,
    );
    if (!earlier) this.answered = [...this.answered.slice(-REMEMBERED_ANSWERS), { batch, offset }];
    return earlier?.batch;
  }

  truncate(offset: number): void {
    this.answered = this.answered.filter((candidate) => candidate.offset < offset);
  }
}
