import type { Emit, EventBody } from '@/lib/events/types';
import { range } from '@/lib/range';
import { isBrokerFault } from '@/lib/scenario/rules';
import type { RequestTimeout } from '@/server/actors/producer';
import type { Exchange } from '@/server/proxy/exchange';
import { stallMonitor } from './stall-monitor';

interface Timeout extends RequestTimeout {
  messages: number[];
}

/** A busy machine must not teach a lesson: this reports each timeout that a stall may have caused. */
export class StallGuard {
  /** Requests that a fault or a breakpoint may be holding, by their connection. */
  private readonly delayedConnections = new Set<number>();
  private readonly connectionOfRequest = new Map<number, number>();
  private readonly awaitingLateAnswer = new Map<number, Timeout>();
  private brokersDisturbed = false;
  private latestUnit = { first: 1, last: 1 };

  constructor(private readonly emit: Emit) {
    stallMonitor.join(this);
  }

  add(event: EventBody): void {
    if (event.type === 'unit-begun') this.latestUnit = event;
    if (event.type === 'request') this.connectionOfRequest.set(event.request, event.connection);
    if (event.type === 'fault-fired') this.brokersDisturbed ||= isBrokerFault(event);
    if (event.type === 'fault-fired' || event.type === 'held') {
      this.delayedConnections.add(this.connectionOfRequest.get(event.request ?? 0) ?? 0);
    }
    if (event.type === 'forwarded' || event.type === 'dropped')
      this.connectionOfRequest.delete(event.request);
    // Healing cuts delays short, so the time of an answer after it says nothing.
    if (event.type === 'healing') this.awaitingLateAnswer.clear();
    if (event.type === 'delivered') {
      const timeout = this.awaitingLateAnswer.get(event.request);
      if (timeout) this.check(timeout);
    }
  }

  timedOut(timeout: RequestTimeout, exchange: Exchange | undefined): void {
    const messages = exchange?.facts.messages ?? range(this.latestUnit.first, this.latestUnit.last);
    // Where a fault delays the answer, only its arrival tells whether it would have been late anyway.
    if (exchange && (this.brokersDisturbed || this.delayedConnections.has(exchange.facts.connection))) {
      this.awaitingLateAnswer.set(exchange.facts.request, { ...timeout, messages });
    } else this.check({ ...timeout, messages });
  }

  close(): void {
    stallMonitor.leave(this);
  }

  private check({ sentAt, timeoutMs, messages }: Timeout): void {
    const ms = stallMonitor.stalledMsSince(sentAt);
    if (ms > 0 && Date.now() - sentAt - ms < timeoutMs) this.emit({ type: 'stalled', ms, messages });
  }
}
