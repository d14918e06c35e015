import type { Emit, EventBody, EventOf, Outcome, SentBatch } from '@/lib/events/types';

type Request = Omit<EventOf<'request'>, 't'>;

interface Sent {
  batch: SentBatch;
  producer: number;
  told?: Outcome;
}

interface Transaction {
  messages: Set<number>;
  /** Messages whose latest Produce has had no success. An abort is then one after an error. */
  unacknowledged: Set<number>;
}

/** Rising runs of consecutive numbers, because events speak of first..last. */
function spansOf(messages: Iterable<number>): { first: number; last: number }[] {
  const spans: { first: number; last: number }[] = [];
  for (const message of [...messages].sort((a, b) => a - b)) {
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
  private readonly pending = new Map<number, { request: Request; refused?: number[] }>();
  private readonly transactions = new Map<number, Transaction>();

  constructor(private readonly report: Emit) {}

  readonly emit = (event: EventBody): void => {
    if (event.type === 'request') this.begin(event);
    this.report(event);
    if (event.type === 'request' && event.acks === 0) this.tell(event.messages, event.producer, 'success');
    else if (event.type === 'request') this.pending.set(event.request, { request: event });
    else if (event.type === 'answered') this.noteRefusals(event);
    else if (event.type === 'delivered') this.deliver(event);
    else if (event.type === 'dropped') this.pending.delete(event.request);
  };

  transactionOf(producer: number): number[] {
    return [...(this.transactions.get(producer)?.messages ?? [])].sort((a, b) => a - b);
  }

  /** Whatever never got an answer counts as an error: the client cannot have taken it for a success. */
  conclude(): void {
    this.sent.forEach(({ told, producer }, message) => {
      if (!told) this.tell([message], producer, 'error');
    });
  }

  private begin({ batches, producer }: Request): void {
    for (const batch of batches) {
      const transaction = batch.transactional ? this.openTransaction(producer) : undefined;
      const fresh = batch.messages.filter((message) => !this.sent[message]);
      const resent = batch.messages.filter((message) => this.isResend(message, batch, producer));
      const { transactional } = batch;
      for (const span of spansOf(fresh))
        this.report({ type: 'unit-begun', producer, ...span, transactional });
      for (const span of spansOf(resent)) {
        this.report({ type: 'unit-begun', producer, ...span, transactional, again: 'resend' });
      }
      for (const message of batch.messages) {
        this.sent[message] = { batch, producer, told: this.sent[message]?.told };
        transaction?.messages.add(message);
        transaction?.unacknowledged.add(message);
      }
      for (const message of resent) this.retell(message);
    }
  }

  /** A client's retry keeps producer id and sequence, and never follows a success. */
  private isResend(message: number, batch: SentBatch, producer: number): boolean {
    const before = this.sent[message];
    if (!before) return false;
    const renumbered =
      batch.producerId >= 0 &&
      (batch.sequence !== before.batch.sequence || batch.epoch !== before.batch.epoch);
    return before.told === 'success' || before.producer !== producer || renumbered;
  }

  /** A new unit makes the judge forget the old outcome, but a success stays the last answer until another comes. */
  private retell(message: number): void {
    const sent = this.sent[message];
    if (sent?.told === 'success') this.tell([message], sent.producer, 'success');
    else if (sent) sent.told = undefined;
  }

  private openTransaction(producer: number): Transaction {
    const transaction = this.transactions.get(producer) ?? { messages: new Set(), unacknowledged: new Set() };
    this.transactions.set(producer, transaction);
    return transaction;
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
    const { batches, producer, messages, api, commit } = pending.request;
    const transaction = this.transactions.get(producer);
    if (api === 'end-txn') {
      const ended = commit ? 'success' : transaction?.unacknowledged.size ? 'error' : 'aborted';
      this.tell(messages, producer, error ? 'error' : ended, error);
      if (!error) this.transactions.delete(producer);
    }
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
