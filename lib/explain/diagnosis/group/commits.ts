import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';

export interface Commit {
  sent: EventOf<'commit-sent'>;
  /** Its sender had lost one of its partitions. */
  isStale: boolean;
  /** Its transaction was committed, and a lower offset stayed. */
  isSuperseded?: true;
  fault?: EventOf<'fault-fired'>;
  ended?: EventOf<'commit-ended'>;
  /** The first event that shows that its offsets count. */
  stored?: EventOf<'commit-ended'> | EventOf<'group-offset'>;
}

/** A commit has put a partition's offset back from one to another. */
export interface Setback {
  commit: Commit;
  event: RunEvent;
  from: number;
  to: number;
}

function arrivalOf({ sent, fault, ended }: Commit, stored: RunEvent): number {
  return fault?.kind === 'delay-request' ? (ended ?? stored).t : sent.t;
}

/** Follows each commit to its end, and the group's offsets in the order in which they were stored. */
export class Commits {
  private readonly byNumber = new Map<number, Commit>();
  private readonly underWay = new Set<Commit>();
  /** By partition: the offset that counts, and whose it is. */
  private readonly offsets = new Map<number, { offset: number; commit: Commit; writtenAt: number }>();
  /** By member: the offsets in its open transaction. */
  private readonly pending = new Map<number, Commit>();
  private readonly setbacks = new Map<number, Setback[]>();

  constructor(private readonly hasLost: (consumer: number, partition: number) => boolean) {}

  add(event: RunEvent): void {
    if (event.type === 'commit-sent') {
      const isStale = event.offsets.some(({ partition }) => this.hasLost(event.consumer, partition));
      const commit = { sent: event, isStale };
      this.byNumber.set(event.commit, commit);
      this.underWay.add(commit);
      if (event.api === 'txn-offset-commit') this.pending.set(event.consumer, commit);
    } else if (event.type === 'fault-fired') {
      const commit = this.get(event.commit ?? 0);
      if (commit) commit.fault = event;
    } else if (event.type === 'commit-ended') this.end(event);
    else if (event.type === 'group-offset') this.noteOffset(event);
  }

  get(number: number): Commit | undefined {
    return this.byNumber.get(number);
  }

  setbacksOn(partition: number): readonly Setback[] {
    return this.setbacks.get(partition) ?? [];
  }

  private end(event: EventOf<'commit-ended'>): void {
    const commit = this.get(event.commit);
    if (!commit) return;
    commit.ended = event;
    this.underWay.delete(commit);
    if (event.answer === null) this.store(commit, event);
    else if (event.answer) commit.stored = undefined;
  }

  /** An answer may be held up for long after its commit is stored. */
  private noteOffset(event: EventOf<'group-offset'>): void {
    if (this.offsets.get(event.partition)?.offset === event.offset) return;
    const commit = [...this.underWay].findLast(({ sent }) =>
      sent.offsets.some(({ partition, offset }) => partition === event.partition && offset === event.offset),
    );
    if (commit) this.store(commit, event);
  }

  private store(commit: Commit, event: NonNullable<Commit['stored']>): void {
    if (commit.stored || commit.sent.api === 'txn-offset-commit') return;
    commit.stored = event;
    const pending = commit.sent.api === 'end-txn' ? this.pending.get(commit.sent.consumer) : undefined;
    const writtenAt = arrivalOf(pending ?? commit, event);
    for (const { partition, offset } of commit.sent.offsets) {
      const own = { offset, commit, writtenAt };
      const other = this.offsets.get(partition) ?? own;
      // Kafka keeps what was written last, so a transaction's offsets lose to any that came while it was open.
      const [loser, winner] = pending && writtenAt < other.writtenAt ? [own, other] : [other, own];
      const setback = { commit: winner.commit, event, from: loser.offset, to: winner.offset };
      if (setback.to < setback.from) getOrAdd(this.setbacks, partition, () => []).push(setback);
      if (winner.offset < offset) commit.isSuperseded = true;
      this.offsets.set(partition, winner);
    }
  }
}
