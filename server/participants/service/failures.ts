import type { EventBody, EventOf } from '@/lib/core/events/types';

/** A request that is answered sooner than this has not timed out in any client. */
const SHORTEST_TIMEOUT_MS = 100;

/** `time-out` is a guess: KafkaJS gives up on a request without a sign on the wire. */
export type Failure = 'send' | 'time-out' | 'transaction';

export interface FailureOptions {
  /** How long an answer takes by itself, or null while no fault has interfered with the run. */
  roundTripMs(): number | null;
  /** The client may send this message again. */
  failed(message: number, failure: Failure): void;
  succeeded(message: number): void;
}

interface Awaited {
  request: Omit<EventOf<'request'>, 't'>;
  sentAt: number;
  timedOut: boolean;
}

/** Finds the moment at which a client can take a send for failed: an error, a cut, a time-out or an abort. */
export class Failures {
  private readonly awaited = new Map<number, Awaited>();
  private readonly refusedPartitions = new Map<number, number[]>();
  private readonly closed = new Set<number>();
  /** What befalls an earlier request no longer matters once its message has been sent again. */
  private readonly latestRequest: number[] = [];

  constructor(private readonly options: FailureOptions) {}

  add(event: EventBody): void {
    if (event.type === 'request') this.begin(event);
    else if (event.type === 'dropped') this.end(event.request, () => true);
    else if (event.type === 'delivered') this.deliver(event.request, event.error);
    else if (event.type === 'answered' && event.error !== null && event.partitions.length > 0) {
      const refused = event.partitions.filter(({ error }) => error !== null);
      this.refusedPartitions.set(
        event.request,
        refused.map(({ partition }) => partition),
      );
    } else if (event.type === 'connection-closed') {
      this.closed.add(event.connection);
      for (const [number, { request }] of this.awaited)
        if (request.connection === event.connection) this.end(number, () => true);
    }
  }

  isClosed(connection: number): boolean {
    return this.closed.has(connection);
  }

  isAwaited(message: number): boolean {
    return this.awaited.has(this.latestRequest[message] ?? 0);
  }

  /** Call it before the records of a new request are looked at. */
  noteTimeouts(): void {
    const roundTripMs = this.options.roundTripMs();
    if (roundTripMs === null) return;
    const sentBefore = performance.now() - roundTripMs - SHORTEST_TIMEOUT_MS;
    for (const awaited of this.awaited.values()) {
      if (awaited.sentAt > sentBefore) break;
      if (!awaited.timedOut) this.fail(awaited.request, awaited.request.messages, 'time-out');
      awaited.timedOut = true;
    }
  }

  private begin(request: Awaited['request']): void {
    if (request.acks === 0) return;
    for (const message of request.messages) this.latestRequest[message] = request.request;
    if (request.commit === false) this.fail(request, request.messages, 'transaction');
    else if (this.closed.has(request.connection)) this.fail(request, request.messages, 'send');
    else this.awaited.set(request.request, { request, sentAt: performance.now(), timedOut: false });
  }

  private deliver(number: number, error: string | null): void {
    this.noteTimeouts();
    const refused = this.refusedPartitions.get(number);
    this.end(number, (partition) => error !== null && (refused?.includes(partition) ?? true));
  }

  private end(number: number, hasFailed: (partition: number) => boolean): void {
    const request = this.awaited.get(number)?.request;
    this.refusedPartitions.delete(number);
    this.awaited.delete(number);
    if (!request) return;
    const parts =
      request.api === 'produce' ? request.batches : [{ partition: -1, messages: request.messages }];
    for (const { partition, messages } of parts) {
      if (hasFailed(partition)) this.fail(request, messages, 'send');
      else for (const message of this.carriedLast(request, messages)) this.options.succeeded(message);
    }
  }

  private fail(request: Awaited['request'], messages: number[], failure: Failure): void {
    const kind = request.api === 'end-txn' ? 'transaction' : failure;
    for (const message of this.carriedLast(request, messages)) this.options.failed(message, kind);
  }

  private carriedLast({ request }: Awaited['request'], messages: number[]): number[] {
    return messages.filter((message) => this.latestRequest[message] === request);
  }
}
