import { getOrAdd } from '@/lib/collections';
import type { EventOf } from '@/lib/core/events/types';
import type { Presence } from './facts';
import { invariant } from './not-judged';
import type { SendOrder } from './send-order';

export type UpdatePresence = (
  messages: number[],
  change: (presence: Presence, message: number) => void,
) => void;

export interface LoggedBatch {
  batch: EventOf<'batch'>;
  state: 'open' | 'committed' | 'aborted';
}

/**
 * Reads one partition as a correct read_committed consumer does: in offset order, never past an open
 * transaction, and without aborted records. KafkaJS's own consumer can deliver those, so it cannot be the judge.
 */
export class CommittedReader {
  private entries: (EventOf<'batch'> | EventOf<'marker'>)[] = [];
  private batches: LoggedBatch[] = [];
  private readonly openByProducer = new Map<number, LoggedBatch[]>();
  private readonly delivered = new Set<number>();
  private readonly overtaken = new Set<number>();
  /** The batches whose transaction had ended until its marker was cut off. */
  private readonly reopened = new Set<EventOf<'batch'>>();
  private readBatches = 0;
  private passedBatches = 0;
  /** By producer. */
  private readonly highestDelivered = new Map<number, number>();
  end = 0;

  constructor(
    private readonly update: UpdatePresence,
    private readonly order: SendOrder,
  ) {}

  append(entry: EventOf<'batch'> | EventOf<'marker'>): void {
    invariant(entry.offset === this.end, 'the log has a gap or an overlap');
    this.entries.push(entry);
    if (entry.type === 'batch') this.appendBatch(entry);
    else this.endTransaction(entry);
    this.readOn();
  }

  /** Cutting off a marker reopens its transaction, so all is read again. Gives the messages that were cut off. */
  truncate(offset: number): number[] {
    const cutOff = this.batches.flatMap(({ batch }) => (batch.offset >= offset ? batch.messages : []));
    this.batches.forEach(({ batch, state }, index) => {
      this.update(batch.messages, (presence, message) => {
        if (index >= this.readBatches) presence.undecided--;
        else if (state === 'committed') presence.copies--;
        if (this.overtaken.delete(message)) presence.overtaken--;
        presence.discarded ||= batch.offset >= offset;
      });
    });
    const kept = this.entries.filter((entry) => entry.offset < offset);
    const ended = new Set(this.batches.flatMap(({ batch, state }) => (state === 'open' ? [] : batch)));
    this.entries = [];
    this.batches = [];
    this.openByProducer.clear();
    this.delivered.clear();
    this.highestDelivered.clear();
    this.readBatches = this.passedBatches = this.end = 0;
    for (const entry of kept) this.append(entry);
    for (const { batch, state } of this.batches)
      if (state === 'open' && ended.has(batch)) this.reopened.add(batch);
    return cutOff;
  }

  /** The batch that it waits at, if that has lost the marker which ended its transaction. */
  get hangsAt(): EventOf<'batch'> | undefined {
    const batch = this.batches[this.readBatches]?.batch;
    return batch && this.reopened.has(batch) ? batch : undefined;
  }

  committedBatches(): EventOf<'batch'>[] {
    return this.batches.flatMap(({ batch, state }) => (state === 'committed' ? batch : []));
  }

  /** The batch that holds `offset`. The search runs backwards, because callers ask about the newest records. */
  batchAt(offset: number): LoggedBatch | undefined {
    const found = this.batches.findLast(({ batch }) => batch.offset <= offset);
    return found && offset < found.batch.offset + found.batch.messages.length ? found : undefined;
  }

  /** The messages of the batches that end before `offset`, leaving out those given before. */
  passTo(offset: number): number[] {
    const passed: number[][] = [];
    for (; this.passedBatches < this.readBatches; this.passedBatches++) {
      const logged = this.batches[this.passedBatches];
      if (!logged || logged.batch.offset + logged.batch.messages.length > offset) break;
      if (logged.state === 'committed') passed.push(logged.batch.messages);
    }
    return passed.flat();
  }

  private appendBatch(batch: EventOf<'batch'>): void {
    const logged: LoggedBatch = { batch, state: batch.transactional ? 'open' : 'committed' };
    this.batches.push(logged);
    this.end = batch.offset + batch.messages.length;
    this.update(batch.messages, (presence) => presence.undecided++);
    if (batch.transactional) getOrAdd(this.openByProducer, batch.producerId, () => []).push(logged);
  }

  private endTransaction({ producerId, commit, offset }: EventOf<'marker'>): void {
    for (const logged of this.openByProducer.get(producerId) ?? [])
      logged.state = commit ? 'committed' : 'aborted';
    this.openByProducer.delete(producerId);
    this.end = offset + 1;
  }

  private readOn(): void {
    for (; ; this.readBatches++) {
      const logged = this.batches[this.readBatches];
      if (!logged || logged.state === 'open') return;
      this.update(logged.batch.messages, (presence, message) => {
        presence.undecided--;
        if (logged.state === 'aborted') presence.discarded = true;
        else this.deliver(presence, message);
      });
    }
  }

  private deliver(presence: Presence, message: number): void {
    presence.copies++;
    const producer = this.order.producerOf(message);
    const rank = this.order.rankOf(message);
    const highest = this.highestDelivered.get(producer) ?? 0;
    if (rank < highest && !this.delivered.has(message)) {
      this.overtaken.add(message);
      presence.overtaken++;
    }
    this.delivered.add(message);
    if (rank > highest) this.highestDelivered.set(producer, rank);
  }
}
