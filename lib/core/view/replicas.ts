import { getOrAdd } from '@/lib/collections';
import type { EventOf, PartitionRef, RunEvent } from '@/lib/core/events/types';
import type { LogRecord } from './logs';

export type BrokerState = EventOf<'broker'>['state'];

/** One broker's copy of a partition. It shares the leader's records, and lists only where it differs. */
export class Replica {
  /** Null where the cluster does not reveal it. */
  end: number | null = null;
  /** Records that it still holds, though the new leader does not. */
  private readonly diverged = new Set<LogRecord>();
  private divergesAt = Number.POSITIVE_INFINITY;
  /** Records that it held and had to cut off. */
  readonly cutOff = new Set<LogRecord>();

  constructor(readonly broker: number) {}

  holds(record: LogRecord): boolean {
    return record.cut ? this.diverged.has(record) : record.offset < Math.min(this.end ?? 0, this.divergesAt);
  }

  /** To be called with records that the leader's log has just lost. */
  diverge(removed: LogRecord[]): void {
    const agreed = Math.min(this.end ?? 0, this.divergesAt);
    for (const record of removed.filter(({ offset }) => offset < agreed)) {
      this.diverged.add(record);
      this.divergesAt = Math.min(this.divergesAt, record.offset);
    }
  }

  /** Returns the records that it cut off. */
  moveEnd(end: number): LogRecord[] {
    this.end = end;
    const removed = [...this.diverged].filter(({ offset }) => offset >= end);
    for (const record of removed) {
      this.diverged.delete(record);
      this.cutOff.add(record);
    }
    if (this.diverged.size === 0) this.divergesAt = Number.POSITIVE_INFINITY;
    return removed;
  }
}

export interface ReplicaSet {
  leader: number | null;
  isr: number[];
  replicas: Replica[];
}

export class Replicas {
  /** Whether a broker has failed or fallen behind in this run. */
  troubled = false;

  /** The events in which a partition of the input topic got another leader, or none. */
  readonly elections = new Set<RunEvent>();
  /** Where replication was held or let go for its own sake, and not as part of killing a leader. */
  readonly stalls = new Set<RunEvent>();
  private stalling = false;
  private readonly sets = new Map<string, ReplicaSet>();
  private readonly states = new Map<number, BrokerState>();
  private readonly held = new Map<number, number[]>();

  /** `removed`: what a `truncated` event took from the leader's log. Returns what a replica cut off. */
  add(event: RunEvent, removed: LogRecord[]): LogRecord[] {
    switch (event.type) {
      case 'leadership':
        this.lead(event);
        break;
      case 'truncated':
        for (const replica of this.of(event).replicas) replica.diverge(removed);
        break;
      case 'replica':
        return this.replica(event, event.broker).moveEnd(event.end);
      case 'broker':
        this.states.set(event.broker, event.state);
        this.troubled ||= event.state !== 'running';
        break;
      case 'fault-fired':
        if (event.kind === 'stall-replication' || event.kind === 'crash-leader')
          this.stalling = event.kind === 'stall-replication';
        break;
      case 'replication-held':
        if (this.stalling) this.stalls.add(event);
        this.held.set(event.leader, event.followers);
        this.troubled = true;
        break;
    }
    return [];
  }

  of({ topic, partition }: PartitionRef): ReplicaSet {
    return getOrAdd(this.sets, `${topic}:${partition}`, () => ({ leader: null, isr: [], replicas: [] }));
  }

  stateOf(broker: number): BrokerState {
    return this.states.get(broker) ?? 'running';
  }

  getsNoData(follower: number, leader: number | null): boolean {
    return leader !== null && (this.held.get(leader)?.includes(follower) ?? false);
  }

  private lead(event: EventOf<'leadership'>): void {
    const set = this.of(event);
    const known = set.leader !== null || this.troubled;
    if (known && set.replicas.length > 0 && set.leader !== event.leader && event.topic === 'input') {
      this.elections.add(event);
    }
    set.leader = event.leader;
    set.isr = event.isr;
    for (const broker of event.replicas) this.replica(event, broker);
  }

  private replica(partition: PartitionRef, broker: number): Replica {
    const { replicas } = this.of(partition);
    const known = replicas.find((replica) => replica.broker === broker);
    if (known) return known;
    const replica = new Replica(broker);
    replicas.push(replica);
    return replica;
  }
}
