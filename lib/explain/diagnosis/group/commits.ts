import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';

export interface Commit {
  sent: EventOf<'commit-sent'>;
  /** Its sender had lost one of its partitions. */
  isStale: boolean;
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

/** Follows each commit to its end, and the group's offsets in the order in which they were stored. */
export class Commits {
  private readonly byNumber = new Map<number, Commit>();
  private readonly underWay = new Set<Commit>();
  private readonly offsets = new Map<number, number>();
  private readonly setbacks = new Map<number, Setback[]>();

  constructor(private readonly hasLost: (consumer: number, partition: number) => boolean) {}

  add(event: RunEvent): void {
    if (event.type === 'commit-sent') {
      const isStale = event.offsets.some(({ partition }) => this.hasLost(event.consumer, partition));
      const commit = { sent: event, isStale };
      this.byNumber.set(event.commit, commit);
      this.underWay.add(commit);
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
    if (this.offsets.get(event.partition) === event.offset) return;
    const commit = [...this.underWay].findLast(({ sent }) =>
      sent.offsets.some(({ partition, offset }) => partition === event.partition && offset === event.offset),
    );
    if (commit) this.store(commit, event);
  }

  private store(commit: Commit, event: NonNullable<Commit['stored']>): void {
    if (commit.stored || commit.sent.api === 'txn-offset-commit') return;
    commit.stored = event;
    for (const { partition, offset: to } of commit.sent.offsets) {
      const from = this.offsets.get(partition) ?? 0;
      if (to < from) getOrAdd(this.setbacks, partition, () => []).push({ commit, event, from, to });
      this.offsets.set(partition, to);
    }
  }
}
