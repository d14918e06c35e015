import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { Silence, Silences } from './silences';

/** How a member lost a partition. `sign` is the first event that shows it. */
export interface Handover {
  why: 'crashed' | 'rebalance' | Silence['why'];
  sign: RunEvent;
  silence?: Silence;
}

/** One member's hold on one partition. */
export interface Tenure {
  assigned: EventOf<'member-assigned'>;
  /** The hold on that partition before this one. */
  previous: Tenure | undefined;
  end?: Handover;
}

/** Follows who owns which partition. */
export class Tenures {
  /** By consumer and partition: the latest, even if it has ended. */
  private readonly ofMembers = new Map<number, Map<number, Tenure>>();
  private readonly ofPartitions = new Map<number, Tenure[]>();
  private readonly askedToRejoin = new Set<number>();

  constructor(private readonly silencesOf: (consumer: number) => Silences) {}

  add(event: RunEvent): void {
    switch (event.type) {
      case 'member-assigned':
        this.assign(event);
        break;
      case 'member-joining':
        this.release(event, event.keeps);
        break;
      case 'member-refused':
        if (event.error === 'REBALANCE_IN_PROGRESS') this.askedToRejoin.add(event.consumer);
        else this.release(event);
        break;
      case 'member-left':
      case 'session-ended':
      case 'consumer-crashed':
      case 'consumer-gave-up':
      case 'consumer-stopped':
        this.release(event);
        break;
    }
  }

  latest(consumer: number, partition: number): Tenure | undefined {
    return this.ofMembers.get(consumer)?.get(partition);
  }

  on(partition: number): readonly Tenure[] {
    return this.ofPartitions.get(partition) ?? [];
  }

  private assign(assigned: EventOf<'member-assigned'>): void {
    const { consumer, partitions } = assigned;
    this.silencesOf(consumer).confirm(assigned.t);
    this.release(assigned, partitions);
    this.askedToRejoin.delete(consumer);
    for (const partition of partitions) {
      const all = getOrAdd(this.ofPartitions, partition, () => []);
      const previous = all.at(-1);
      if (previous && !previous.end && previous.assigned.consumer === consumer) continue;
      if (previous) previous.end ??= this.handover(previous.assigned.consumer, assigned);
      const tenure = { assigned, previous };
      all.push(tenure);
      getOrAdd(this.ofMembers, consumer, () => new Map()).set(partition, tenure);
    }
  }

  private release(sign: RunEvent & { consumer: number }, kept: number[] = []): void {
    for (const [partition, tenure] of this.ofMembers.get(sign.consumer) ?? [])
      if (!kept.includes(partition)) tenure.end ??= this.handover(sign.consumer, sign);
  }

  private handover(consumer: number, sign: RunEvent): Handover {
    if (sign.type === 'consumer-crashed') return { why: 'crashed', sign };
    const followsCall = sign.type === 'member-joining' && this.askedToRejoin.has(consumer);
    const silence =
      followsCall || sign.type === 'consumer-gave-up' ? undefined : this.silencesOf(consumer).blame(sign.t);
    return { why: silence?.why ?? 'rebalance', sign, silence };
  }
}
