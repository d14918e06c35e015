import type { EventOf, PartitionRef, RunEvent, TopicRole } from '@/lib/events/types';
import type { ConsumerSettings } from '@/lib/scenario/types';
import { append, firstIndex } from './collections';

export type Isolation = ConsumerSettings['isolation.level'];

export interface Transaction {
  state: 'open' | 'committed' | 'aborted';
  producerId: number;
  firstOffset: number;
}

/** One offset of a log: a message's record, or a transaction's marker. */
export interface LogRecord {
  event: EventOf<'batch' | 'marker'>;
  offset: number;
  /** 0 for a marker, and for a record that is not the run's. */
  message: number;
  transaction: Transaction | undefined;
  /** The highest message up to this offset, which never falls and so can be searched. */
  highestMessage: number;
  /** A new leader did not have it. */
  cut: boolean;
}

/** The leader's log of one partition. */
export class PartitionLogView implements PartitionRef {
  /** Indexed by offset. */
  readonly records: LogRecord[] = [];
  /** What new leaders lacked, with the offset from which they lacked it. */
  readonly cuts: { from: number; records: LogRecord[]; event: RunEvent }[] = [];
  high = 0;
  lastStable = 0;
  private readonly open = new Map<number, Transaction>();

  constructor(
    readonly topic: TopicRole,
    readonly partition: number,
  ) {}

  appendBatch(event: EventOf<'batch'>): LogRecord[] {
    const { producerId, offset } = event;
    if (event.transactional && !this.open.has(producerId)) {
      this.open.set(producerId, { state: 'open', producerId, firstOffset: offset });
    }
    const transaction = event.transactional ? this.open.get(producerId) : undefined;
    return event.messages.map((message) => this.push(event, message, transaction));
  }

  appendMarker(event: EventOf<'marker'>): void {
    const transaction = this.open.get(event.producerId);
    this.open.delete(event.producerId);
    if (transaction) transaction.state = event.commit ? 'committed' : 'aborted';
    this.push(event, 0, transaction);
  }

  truncate(event: EventOf<'truncated'>): LogRecord[] {
    const { offset } = event;
    const removed = this.records.splice(offset);
    for (const record of removed.toReversed()) {
      record.cut = true;
      const { transaction } = record;
      if (transaction && transaction.firstOffset >= offset) this.open.delete(transaction.producerId);
      else if (transaction) {
        transaction.state = 'open';
        this.open.set(transaction.producerId, transaction);
      }
    }
    this.cuts.push({ from: offset, records: removed, event });
    this.high = Math.min(this.high, offset);
    this.lastStable = Math.min(this.lastStable, offset);
    return removed;
  }

  /** Whether a correct consumer gets this record now. */
  isReadable({ offset, event, transaction }: LogRecord, isolation: Isolation): boolean {
    if (event.type === 'marker') return false;
    if (isolation === 'read_uncommitted') return offset < this.high;
    return offset < this.lastStable && transaction?.state !== 'aborted';
  }

  /** The offset before which a message that is missing would have stood. */
  placeOf(message: number): number {
    return firstIndex(this.records.length, (offset) => (this.records[offset]?.highestMessage ?? 0) > message);
  }

  private push(event: LogRecord['event'], message: number, transaction: Transaction | undefined): LogRecord {
    const highestMessage = Math.max(message, this.records.at(-1)?.highestMessage ?? 0);
    const record = { event, offset: this.records.length, message, transaction, highestMessage, cut: false };
    this.records.push(record);
    return record;
  }
}

export class Logs {
  /** The input topic's partitions, then the output topic's. */
  readonly partitions: PartitionLogView[] = [];
  hasTransactions = false;
  private readonly byMessage = {
    input: new Map<number, LogRecord[]>(),
    output: new Map<number, LogRecord[]>(),
  };
  private readonly byTopic: Record<TopicRole, PartitionLogView[]> = { input: [], output: [] };

  constructor(inputPartitions: number) {
    for (let partition = 0; partition < inputPartitions; partition++) this.of({ topic: 'input', partition });
  }

  /** Returns the records of messages that the event appended or cut. */
  add(event: RunEvent): LogRecord[] {
    switch (event.type) {
      case 'batch': {
        this.hasTransactions ||= event.transactional;
        const records = this.of(event).appendBatch(event);
        for (const record of records) append(this.byMessage[event.topic], record.message, record);
        return records;
      }
      case 'marker':
        this.of(event).appendMarker(event);
        return [];
      case 'truncated':
        return this.of(event).truncate(event);
      case 'watermarks':
        Object.assign(this.of(event), { high: event.high, lastStable: event.lastStable });
        return [];
      default:
        return [];
    }
  }

  of({ topic, partition }: PartitionRef): PartitionLogView {
    let log = this.byTopic[topic][partition];
    if (!log) {
      log = new PartitionLogView(topic, partition);
      this.byTopic[topic][partition] = log;
      this.partitions.push(log);
      this.partitions.sort((a, b) => a.topic.localeCompare(b.topic) || a.partition - b.partition);
    }
    return log;
  }

  /** Every record that the message ever had, aborted and cut ones too, oldest first. */
  recordsOf(topic: TopicRole, message: number): readonly LogRecord[] {
    return this.byMessage[topic].get(message) ?? [];
  }

  /** Whether it is a copy of its message beyond the first. */
  isExtraCopy(record: LogRecord): boolean {
    if (record.message === 0 || !isCopy(record)) return false;
    return this.recordsOf(record.event.topic, record.message).find(isCopy) !== record;
  }
}

function isCopy(record: LogRecord): boolean {
  return !record.cut && (record.transaction?.state ?? 'committed') === 'committed';
}
