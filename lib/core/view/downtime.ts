import type { RunEvent } from '@/lib/core/events/types';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Replicas } from './replicas';

export type DowntimeCause = 'noLeader' | 'tooFewInSync';

/** The price of safety: for how long some partition of the input topic could take no write. */
export class Downtime {
  private readonly pastMs = { noLeader: 0, tooFewInSync: 0 };
  private current: { cause: DowntimeCause; since: number } | null = null;
  private needsAllAcks = false;

  constructor(
    private readonly topic: Scenario['topic'],
    private readonly replicas: Replicas,
  ) {}

  add(event: RunEvent): void {
    if (event.type === 'producer-started') this.needsAllAcks = event.settings.acks === 'all';
    else if (event.type !== 'leadership' && event.type !== 'broker') return;
    if (this.current) this.pastMs[this.current.cause] += event.t - this.current.since;
    const cause = this.replicas.troubled ? this.cause() : null;
    this.current = cause && { cause, since: event.t };
  }

  ms(cause: DowntimeCause, now: number): number {
    return this.pastMs[cause] + (this.current?.cause === cause ? now - this.current.since : 0);
  }

  private cause(): DowntimeCause | null {
    const needed = Math.min(this.topic['min.insync.replicas'], this.topic['replication.factor']);
    const sets = Array.from({ length: this.topic.partitions }, (_, partition) =>
      this.replicas.of({ topic: 'input', partition }),
    );
    if (sets.some(({ leader }) => leader === null || this.replicas.stateOf(leader) !== 'running')) {
      return 'noLeader';
    }
    return this.needsAllAcks && sets.some(({ isr }) => isr.length < needed) ? 'tooFewInSync' : null;
  }
}
