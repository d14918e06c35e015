import type { EventOf, RunEvent } from '@/lib/events/types';
import { isBrokerFault } from '@/lib/scenario/rules';
import type { Attempts } from './attempts';

/** Counts how often each fault fired, and finds the retries that no fault can have caused. */
export class FaultWatch {
  readonly fired: number[] = [];
  readonly unexplainedRetries = new Set<number>();
  private readonly disturbedConnections = new Set<number>();
  private readonly connectionOfRequest = new Map<number, number>();
  private lastFaultAt = Number.NEGATIVE_INFINITY;
  private clusterDisturbed = false;

  constructor(private readonly attempts: Attempts) {}

  add(event: RunEvent): void {
    if (event.type === 'request') this.sawRequest(event);
    if (event.type === 'forwarded' || event.type === 'dropped')
      this.connectionOfRequest.delete(event.request);
    if (event.type === 'held') this.disturb(event.request, event.t);
    if (event.type !== 'fault-fired') return;
    this.fired[event.fault] = (this.fired[event.fault] ?? 0) + 1;
    this.clusterDisturbed ||= isBrokerFault(event) || event.kind === 'outage';
    this.disturb(event.request, event.t);
  }

  private disturb(request: number | undefined, t: number): void {
    const connection = this.connectionOfRequest.get(request ?? 0);
    if (connection !== undefined) this.disturbedConnections.add(connection);
    this.lastFaultAt = t;
  }

  private sawRequest(request: EventOf<'request'>): void {
    this.connectionOfRequest.set(request.request, request.connection);
    if (this.clusterDisturbed) return;
    for (const message of request.batches.flatMap((batch) => (batch.attempt > 1 ? batch.messages : []))) {
      const previous = this.attempts.retried(request, message)?.request;
      if (!previous || this.disturbedConnections.has(previous.connection)) continue;
      if (this.lastFaultAt < (this.attempts.unitOf(message)?.begun.t ?? 0))
        this.unexplainedRetries.add(message);
    }
  }
}
