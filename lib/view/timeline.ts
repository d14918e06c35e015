import type { RunEvent } from '@/lib/events/types';
import { range } from '@/lib/range';
import { append } from './collections';
import type { LogRecord, Logs } from './logs';
import type { Trace } from './requests';

const SURROUNDING = new Set<RunEvent['type']>([
  'outage',
  'producer-started',
  'producer-crashed',
  'producer-woke',
  'consumer-started',
  'broker',
  'leadership',
  'replication-held',
]);

/** Finds events again: by the message that they concern, or by when they happened. */
export class Timeline {
  readonly events: RunEvent[] = [];
  /** The highest message that the application has taken up. */
  newestMessage = 0;
  /** The first message that a fault hit. */
  firstHit: number | null = null;
  readonly faultTimes: number[] = [];
  private readonly byMessage = new Map<number, number[]>();
  private readonly surrounding: number[] = [];
  private readonly groupOffsets = new Map<number, number>();
  private lastUnit: number[] = [];

  constructor(private readonly logs: Logs) {}

  /** `traces` and `records` are those that the other folds found the event to be about. */
  add(event: RunEvent, traces: Trace[], records: LogRecord[]): void {
    const index = this.events.push(event) - 1;
    if (SURROUNDING.has(event.type)) this.surrounding.push(index);
    const messages = this.messagesOf(event, traces, records);
    if (event.type === 'unit-begun') this.lastUnit = messages;
    if (event.type === 'fault-fired') {
      this.firstHit ??= event.messages[0] ?? null;
      this.faultTimes.push(event.t);
    }
    for (const message of messages) {
      if (message === 0 || this.byMessage.get(message)?.at(-1) === index) continue;
      append(this.byMessage, message, index);
      this.newestMessage = Math.max(this.newestMessage, message);
    }
  }

  /** The events that concern the message, in order. */
  of(message: number): RunEvent[] {
    return this.at(this.byMessage.get(message) ?? []);
  }

  /**
   * The events of these messages in order, with what befell brokers, network and clients meanwhile;
   * with `untilNow`, also since.
   */
  around(messages: number[], untilNow: boolean): RunEvent[] {
    const own = [...new Set(messages.flatMap((message) => this.byMessage.get(message) ?? []))];
    const first = own.reduce((a, b) => Math.min(a, b), this.events.length);
    const last = untilNow ? this.events.length : own.reduce((a, b) => Math.max(a, b), 0);
    const meanwhile = this.surrounding.filter((index) => index > first && index < last);
    return this.at([...new Set([...own, ...meanwhile])].sort((a, b) => a - b));
  }

  private at(indexes: number[]): RunEvent[] {
    return indexes.flatMap((index) => this.events[index] ?? []);
  }

  private messagesOf(event: RunEvent, traces: Trace[], records: LogRecord[]): number[] {
    if ('messages' in event) return event.messages;
    if ('message' in event) return [event.message];
    if ('first' in event) return range(event.first, event.last);
    if (event.type === 'producer-crashed') return this.lastUnit;
    if (event.type === 'marker') {
      const log = this.logs.of(event).records;
      const transaction = log.at(-1)?.transaction;
      const since = transaction ? log.slice(transaction.firstOffset) : [];
      return messagesIn(since.filter((record) => record.transaction === transaction));
    }
    if (event.type === 'group-offset') {
      const before = this.groupOffsets.get(event.partition) ?? 0;
      this.groupOffsets.set(event.partition, event.offset);
      const log = this.logs.of({ topic: 'input', partition: event.partition });
      return messagesIn(log.records.slice(before, Math.max(event.offset, 0)));
    }
    return [...traces.flatMap((trace) => trace.sent.messages), ...messagesIn(records)];
  }
}

function messagesIn(records: LogRecord[]): number[] {
  return records.map((record) => record.message);
}
