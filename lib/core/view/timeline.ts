import { ascending, firstIndex, getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { range } from '@/lib/range';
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
  'instance-started',
  'instance-signalled',
  'instance-ended',
  'ledger-read',
]);

/** Finds events again: by the message that they concern, or by when they happened. */
export class Timeline {
  readonly events: RunEvent[] = [];
  /** The highest message that the application has taken up. */
  newestMessage = 0;
  readonly firings: EventOf<'fault-fired'>[] = [];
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
    if (event.type === 'fault-fired') this.firings.push(event);
    for (const message of messages) {
      if (message === 0 || this.byMessage.get(message)?.at(-1) === index) continue;
      getOrAdd(this.byMessage, message, () => []).push(index);
      this.newestMessage = Math.max(this.newestMessage, message);
    }
  }

  /** The first message that a fault hit. */
  get firstHit(): number | null {
    return this.firings.find(({ messages }) => messages.length > 0)?.messages[0] ?? null;
  }

  /** All events of some of the types that befall brokers, network and clients. */
  surroundings<Type extends RunEvent['type']>(...types: Type[]): EventOf<Type>[] {
    return this.at(this.surrounding).filter((event): event is EventOf<Type> =>
      types.includes(event.type as Type),
    );
  }

  /** The events that concern the message, in order: those of these types, or else all. */
  of<Type extends RunEvent['type']>(message: number, ...types: Type[]): EventOf<Type>[] {
    return this.at(this.byMessage.get(message) ?? []).filter(
      (event): event is EventOf<Type> => types.length === 0 || types.includes(event.type as Type),
    );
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
    return this.at(ascending(own, meanwhile));
  }

  /** The place of one of its own events among all. */
  indexOf(event: RunEvent): number {
    return this.events.indexOf(
      event,
      firstIndex(this.events, ({ t }) => t >= event.t),
    );
  }

  /** What has not happened comes after all that has. */
  precedes(first: RunEvent | undefined, second: RunEvent | undefined): boolean {
    if (!first || !second) return first !== undefined;
    return first.t === second.t ? this.indexOf(first) < this.indexOf(second) : first.t < second.t;
  }

  private at(indexes: number[]): RunEvent[] {
    return indexes.flatMap((index) => this.events[index] ?? []);
  }

  private messagesOf(event: RunEvent, traces: Trace[], records: LogRecord[]): number[] {
    if ('messages' in event) return event.messages;
    if ('message' in event) return [event.message ?? 0];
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
