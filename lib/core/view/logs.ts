import { firstIndex, getOrAdd } from '@/lib/collections';
import {
  type EventOf,
  type PartitionRef,
  type RunEvent,
  TOPIC_ROLES,
  type TopicRole,
} from '@/lib/core/events/types';
import type { ConsumerSettings } from '@/lib/core/scenario/types';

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
    return firstIndex(this.records, ({ highestMessage }) => highestMessage > message);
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
  private readonly byMessage: Record<TopicRole, Map<number, LogRecord[]>> = {
    input: new Map(),
    output: new Map(),
    deadLetter: new Map(),
  };
  constructor(inputPartitions: number) {
    for (let partition = 0; partition < inputPartitions; partition++) this.of({ topic: 'input', partition });
  }

  /** Returns the records of messages that the event appended or cut. */
  add(event: RunEvent): LogRecord[] {
    if (event.type === 'truncated') return this.of(event).truncate(event);
    if (event.type === 'marker') this.of(event).appendMarker(event);
    if (event.type === 'watermarks')
      Object.assign(this.of(event), { high: event.high, lastStable: event.lastStable });
    if (event.type !== 'batch') return [];
    this.hasTransactions ||= event.transactional;
    const records = this.of(event).appendBatch(event);
    for (const record of records)
      getOrAdd(this.byMessage[event.topic], record.message, () => []).push(record);
    return records;
  }

  of({ topic, partition }: PartitionRef): PartitionLogView {
    const known = this.partitions.find((log) => log.topic === topic && log.partition === partition);
    if (known) return known;
    const log = new PartitionLogView(topic, partition);
    this.partitions.push(log);
    this.partitions.sort(
      (a, b) => TOPIC_ROLES.indexOf(a.topic) - TOPIC_ROLES.indexOf(b.topic) || a.partition - b.partition,
    );
    return log;
  }

  /** What the input topic holds now, markers too. */
  inputRecords(): LogRecord[] {
    return this.partitions.filter(({ topic }) => topic === 'input').flatMap(({ records }) => records);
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

/** Whether a read_committed reader gets it. */
export function isCopy(record: LogRecord): boolean {
  return !record.cut && (record.transaction?.state ?? 'committed') === 'committed';
}
