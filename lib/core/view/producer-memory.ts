import type { EventOf } from '@/lib/core/events/types';
import type { LogRecord, PartitionLogView } from './logs';
import { answeredOffset, repeatsOf, wasDeduplicated } from './outcomes';
import type { Attempt } from './requests';
import type { RunView } from './run-view';

const REMEMBERED_BATCHES = 5;

export interface RememberedBatch {
  batch: EventOf<'batch'>;
  /** The latest attempt that the broker took for a repeat of it. */
  matchedBy: Attempt | undefined;
}

export interface ProducerMemory {
  partition: number;
  producerId: number;
  epoch: number;
  /** Oldest first. */
  batches: RememberedBatch[];
  /** Set if this is the memory as that attempt found it, and not as it is now. */
  asFoundBy: Attempt | undefined;
}

/**
 * What a partition's leader remembers of a producer. Like a broker, it reads that from the log's batch headers.
 * It is about the message's producer if one is given, else about the latest. Null: that one is not idempotent.
 */
export function producerMemory(view: RunView, message: number | null): ProducerMemory | null {
  const attempts = message === null ? [] : view.requests.attemptsOf(message);
  const asFoundBy = attempts.findLast((attempt) => wasDeduplicated(view, attempt)) ?? attempts.at(-1);
  const attempt = asFoundBy ?? view.requests.attempts.at(-1);
  if (!attempt || attempt.batch.producerId < 0) return null;
  const { partition, producerId } = attempt.batch;
  const log = view.logs.of({ topic: 'input', partition });
  const entries = lastEntries(log, producerId, asFoundBy ? endAfter(log, asFoundBy) : log.records.length);
  const isRepeatSoFar = (repeat: Attempt): boolean =>
    !asFoundBy || repeat.trace.sent.request <= asFoundBy.trace.sent.request;
  const batches = entries.flatMap((record) =>
    record.event.type === 'batch'
      ? [{ batch: record.event, matchedBy: repeatsOf(view, record).findLast(isRepeatSoFar) }]
      : [],
  );
  const epoch = entries.at(-1)?.event.epoch ?? attempt.batch.epoch;
  return { partition, producerId, epoch, batches, asFoundBy };
}

/** Where the log ended once the broker had handled the attempt. */
function endAfter(log: PartitionLogView, attempt: Attempt): number {
  const handledAt = (attempt.trace.forwarded ?? attempt.trace.sent).t;
  const seen = log.records.findLastIndex((record) => record.event.t <= handledAt);
  return Math.max(seen, answeredOffset(attempt) ?? attempt.records[0]?.offset ?? -1) + 1;
}

/** One record of each of the producer's last batches and markers before `end`. A new epoch forgets the old. */
function lastEntries(log: PartitionLogView, producerId: number, end: number): LogRecord[] {
  const entries: LogRecord[] = [];
  let batches = 0;
  let record = log.records[Math.min(end, log.records.length) - 1];
  for (; record && batches < REMEMBERED_BATCHES; record = log.records[record.event.offset - 1]) {
    if (record.event.producerId !== producerId) continue;
    if (entries[0] && entries[0].event.epoch !== record.event.epoch) break;
    entries.unshift(record);
    if (record.event.type === 'batch') batches++;
  }
  return entries;
}
