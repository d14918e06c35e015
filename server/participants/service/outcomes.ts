import { ascending, getOrAdd } from '@/lib/collections';
import type { Emit, EventBody, EventOf, Outcome, SentBatch } from '@/lib/core/events/types';
import type { Sender } from '@/server/proxy/readers/reader';

type Request = Omit<EventOf<'request'>, 't'>;

interface Sent {
  batch: SentBatch;
  producer: number;
  connection: number;
  told?: Outcome;
}

interface Transaction {
  producer: number;
  messages: Set<number>;
  /** Messages whose latest Produce has had no success. An abort is then one after an error. */
  unacknowledged: Set<number>;
}

/** Rising runs of consecutive numbers, because events speak of first..last. */
export function spansOf(messages: Iterable<number>): { first: number; last: number }[] {
  const spans: { first: number; last: number }[] = [];
  for (const message of ascending(messages)) {
    const latest = spans.at(-1);
    if (latest && message <= latest.last + 1) latest.last = message;
    else spans.push({ first: message, last: message });
  }
  return spans;
}

/**
 * Stands in for what the application was told, which the proxy cannot see: a message's outcome is the last
 * answer that was passed to the client, and in a transaction the answer to its commit or abort.
 */
export class WireOutcomes {
  private readonly sent: Sent[] = [];
  private readonly pending = new Map<
    number,
    { request: Request; transaction?: Transaction; refused?: number[] }
  >();
  /** By producer id, then epoch. A successor has its predecessor's producer id. */
  private readonly transactions = new Map<number, Map<number, Transaction>>();

  constructor(private readonly report: Emit) {}

  /** `event` has only the batches that are messages of their own, and `whole` is what gets reported. */
  emit(event: EventBody, whole: EventBody): void {
    if (event.type === 'request') this.begin(event);
    this.report(whole);
    if (event.type === 'request' && event.acks === 0) this.tell(event.messages, event.producer, 'success');
    else if (event.type === 'request')
      this.pending.set(event.request, {
        request: event,
        transaction: this.transactionWith(event.messages[0]),
      });
    else if (event.type === 'answered') this.noteRefusals(event);
    else if (event.type === 'delivered') this.deliver(event);
    else if (event.type === 'dropped') this.pending.delete(event.request);
  }

  transactionOf({ producerId, epoch }: Sender): number[] {
    return ascending(this.transactions.get(producerId)?.get(epoch)?.messages ?? []);
  }

  connectionOf(message = 0): number | undefined {
    return this.sent[message]?.connection;
  }

  isAcknowledged(message: number): boolean {
    return this.sent[message]?.told === 'success';
  }

  /** A newer epoch has ended what the older ones left open, and their client never heard how. Gives those messages. */
  fence({ producerId, epoch }: Sender): number[] {
    const open = this.transactions.get(producerId);
    return [...(open ?? [])].flatMap(([older, { producer, messages }]) => {
      if (older >= epoch) return [];
      open?.delete(older);
      const untold = [...messages].filter((message) => !this.sent[message]?.told);
      this.tell(untold, producer, 'error');
      return [...messages];
    });
  }

  /** Whatever never got an answer counts as an error: the client cannot have taken it for a success. */
  conclude(): void {
    this.sent.forEach(({ told, producer }, message) => {
      if (!told) this.tell([message], producer, 'error');
    });
  }

  private begin({ batches, producer, connection }: Request): void {
    for (const batch of batches) {
      const transaction = batch.transactional ? this.openTransaction(batch, producer) : undefined;
      const fresh = batch.messages.filter((message) => !this.sent[message]);
      const resent = batch.messages.filter((message) => this.isResend(message, batch));
      const { transactional } = batch;
      for (const span of spansOf(fresh))
        this.report({ type: 'unit-begun', producer, ...span, transactional });
      for (const span of spansOf(resent)) {
        this.report({ type: 'unit-begun', producer, ...span, transactional, again: 'resend' });
      }
      for (const message of batch.messages) {
        this.sent[message] = { batch, producer, connection, told: this.sent[message]?.told };
        transaction?.messages.add(message);
        transaction?.unacknowledged.add(message);
      }
      for (const message of resent) this.retell(message);
    }
  }

  /** A client's retry keeps producer id and sequence, and never follows a success. */
  private isResend(message: number, batch: SentBatch): boolean {
    const before = this.sent[message];
    if (!before) return false;
    const renumbered =
      batch.producerId >= 0 &&
      (batch.sequence !== before.batch.sequence || batch.epoch !== before.batch.epoch);
    return before.told === 'success' || batch.producerId !== before.batch.producerId || renumbered;
  }

  /** A new unit makes the judge forget the old outcome, but a success stays the last answer until another comes. */
  private retell(message: number): void {
    const sent = this.sent[message];
    if (sent?.told === 'success') this.tell([message], sent.producer, 'success');
    else if (sent) sent.told = undefined;
  }

  private openTransaction({ producerId, epoch }: SentBatch, producer: number): Transaction {
    const open = getOrAdd(this.transactions, producerId, () => new Map());
    return getOrAdd(open, epoch, () => ({ producer, messages: new Set(), unacknowledged: new Set() }));
  }

  private transactionWith(message = 0): Transaction | undefined {
    const batch = this.sent[message]?.batch;
    return batch && this.transactions.get(batch.producerId)?.get(batch.epoch);
  }

  /** A late answer may come for a transaction that has ended already. */
  private endTransaction(
    transaction: Transaction,
    { messages, producer, commit }: Request,
    error: string | null,
  ): void {
    const { batch } = this.sent[messages[0] ?? 0] ?? {};
    if (!batch || this.transactionWith(messages[0]) !== transaction) return;
    const { unacknowledged } = transaction;
    // A message that an earlier transaction delivered stays delivered.
    const open = messages.filter((message) => !this.isAcknowledged(message));
    if (!error) this.transactions.get(batch.producerId)?.delete(batch.epoch);
    if (error) this.tell(open, producer, 'error', error);
    else if (!commit) this.tell(open, producer, unacknowledged.size > 0 ? 'error' : 'aborted');
    else {
      const stored = messages.filter((message) => !unacknowledged.has(message));
      const leftOut = open.filter((message) => unacknowledged.has(message));
      this.tell(stored, producer, 'success');
      this.tell(leftOut, producer, 'error');
    }
  }

  private noteRefusals({ request, partitions }: Omit<EventOf<'answered'>, 't'>): void {
    const pending = this.pending.get(request);
    const refused = partitions.filter(({ error }) => error !== null).map(({ partition }) => partition);
    if (pending && refused.length > 0) pending.refused = refused;
  }

  private deliver({ request: id, error }: Omit<EventOf<'delivered'>, 't'>): void {
    const pending = this.pending.get(id);
    if (!pending) return;
    this.pending.delete(id);
    const { request, transaction } = pending;
    const { batches, producer } = request;
    if (request.api === 'end-txn' && transaction) this.endTransaction(transaction, request, error);
    for (const batch of batches) {
      const failed = error !== null && (pending.refused?.includes(batch.partition) ?? true);
      if (!batch.transactional)
        this.tell(batch.messages, producer, failed ? 'error' : 'success', failed ? error : null);
      else if (!failed) for (const message of batch.messages) transaction?.unacknowledged.delete(message);
    }
  }

  private tell(messages: number[], producer: number, outcome: Outcome, error: string | null = null): void {
    for (const message of messages) {
      const sent = this.sent[message];
      if (sent) sent.told = outcome;
    }
    for (const span of spansOf(messages))
      this.report({ type: 'told', producer, ...span, outcome, ...(error && { error }) });
  }
}
