import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { isBrokerFault } from '@/lib/core/faults/obstacles';
import type { Attempts, UnitTry } from './attempts';

/** Counts how often each fault fired, and finds the retries that no fault can have caused. */
export class FaultWatch {
  readonly fired: number[] = [];
  readonly unexplainedRetries = new Set<number>();
  private readonly disturbedConnections = new Set<number>();
  /** A part of each went into a disturbed connection, and a client may retry all of a send for one part. */
  private readonly disturbedUnits = new WeakSet<UnitTry>();
  private readonly connectionOfRequest = new Map<number, number>();
  private lastFaultAt = Number.NEGATIVE_INFINITY;
  private brokersDisturbed = false;
  private hadOutage = false;

  constructor(private readonly attempts: Attempts) {}

  add(event: RunEvent): void {
    if (event.type === 'request') this.sawRequest(event);
    if (event.type === 'forwarded' || event.type === 'dropped')
      this.connectionOfRequest.delete(event.request);
    if (event.type === 'outage') this.hadOutage = true;
    if (event.type === 'held') this.disturb(event.request, event.t);
    if (event.type !== 'fault-fired') return;
    this.fired[event.fault] = (this.fired[event.fault] ?? 0) + 1;
    this.brokersDisturbed ||= isBrokerFault(event);
    this.disturb(event.request, event.t);
  }

  /** Whether a fault or a breakpoint may be holding up the answers on this connection. */
  mayDelay(connection: number): boolean {
    return this.brokersDisturbed || this.disturbedConnections.has(connection);
  }

  private disturb(request: number | undefined, t: number): void {
    const connection = request === undefined ? undefined : this.connectionOfRequest.get(request);
    if (connection !== undefined) this.disturbedConnections.add(connection);
    this.lastFaultAt = t;
  }

  private sawRequest(request: EventOf<'request'>): void {
    this.connectionOfRequest.set(request.request, request.connection);
    const own = this.disturbedConnections.has(request.connection) && this.attempts.unitOf(request.messages);
    if (own) this.disturbedUnits.add(own);
    if (this.brokersDisturbed || this.hadOutage || request.batches.every(({ attempt }) => attempt === 1))
      return;
    for (const message of request.batches.flatMap((batch) => (batch.attempt > 1 ? batch.messages : []))) {
      const previous = this.attempts.retried(request, message)?.request;
      const unit = this.attempts.unitOf([message]);
      if (
        !previous ||
        !unit ||
        this.disturbedConnections.has(previous.connection) ||
        this.disturbedUnits.has(unit)
      )
        continue;
      if (this.lastFaultAt < unit.begun.t) this.unexplainedRetries.add(message);
    }
  }
}
