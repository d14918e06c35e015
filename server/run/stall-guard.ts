import type { Emit, EventBody } from '@/lib/core/events/types';
import type { FaultWatch } from '@/lib/core/judge/fault-watch';
import { range } from '@/lib/range';
import type { RequestTimeout } from '@/server/clients/driver';
import type { RequestFacts } from '@/server/proxy/exchange';
import { stallMonitor } from './stall-monitor';

interface Timeout extends Pick<RequestTimeout, 'sentAt' | 'timeoutMs'> {
  messages: number[];
}

/** A busy machine must not teach a lesson: this reports each timeout that a stall may have caused. */
export class StallGuard {
  private readonly awaitingLateAnswer = new Map<number, Timeout>();
  private latestUnit = { first: 1, last: 1 };

  constructor(
    private readonly faults: FaultWatch,
    private readonly emit: Emit,
  ) {
    stallMonitor.join(this);
  }

  add(event: EventBody): void {
    if (event.type === 'unit-begun') this.latestUnit = event;
    // Healing cuts delays short, so the time of an answer after it says nothing.
    if (event.type === 'healing') this.awaitingLateAnswer.clear();
    if (event.type === 'delivered') {
      const timeout = this.awaitingLateAnswer.get(event.request);
      if (timeout) this.check(timeout);
    }
  }

  timedOut(timeout: Omit<Timeout, 'messages'>, request: RequestFacts | undefined): void {
    const messages = request?.messages ?? range(this.latestUnit.first, this.latestUnit.last);
    // Where a fault delays the answer, only its arrival tells whether it would have been late anyway.
    if (request && this.faults.mayDelay(request.connection)) {
      this.awaitingLateAnswer.set(request.request, { ...timeout, messages });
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
