import type { EventOf, RunEvent } from '@/lib/core/events/types';

/** Finds the transactions that a member committed for a partition which the group had given to another meanwhile. */
export class UnfencedCommits {
  /** By partition. */
  private readonly owners = new Map<number, number>();
  /** The partitions that have gone to another member since this one last got them. */
  private readonly lost = new Map<number, Set<number>>();
  /** By member: the offsets in its open transaction, if they name no generation. */
  private readonly unguarded = new Map<number, { partitions: number[]; wereLost: boolean }>();
  private readonly ending = new Map<number, number[]>();

  constructor(private readonly found: (messages: number[]) => void) {}

  add(event: RunEvent): void {
    if (event.type === 'member-assigned') this.assign(event);
    else if (event.type === 'commit-sent') this.sawCommit(event);
    else if (event.type === 'commit-ended') {
      const messages = this.ending.get(event.commit);
      this.ending.delete(event.commit);
      if (messages && event.answer === null) this.found(messages);
    }
  }

  private assign({ consumer, partitions }: EventOf<'member-assigned'>): void {
    this.lost.set(consumer, new Set());
    for (const partition of partitions) {
      const before = this.owners.get(partition);
      if (before !== undefined && before !== consumer) this.lost.get(before)?.add(partition);
      this.owners.set(partition, consumer);
    }
  }

  private sawCommit({ api, consumer, commit, generation, offsets, messages }: EventOf<'commit-sent'>): void {
    const anyLost = (partitions: number[]): boolean =>
      partitions.some((partition) => this.lost.get(consumer)?.has(partition));
    if (api === 'txn-offset-commit') {
      const partitions = offsets.map(({ partition }) => partition);
      if (generation < 0) this.unguarded.set(consumer, { partitions, wereLost: anyLost(partitions) });
      else this.unguarded.delete(consumer);
    }
    const open = api === 'end-txn' && this.unguarded.get(consumer);
    // A loss after the offsets were sent counts too, because such a client's successor does not wait for them.
    if (open && (open.wereLost || anyLost(open.partitions))) this.ending.set(commit, messages);
  }
}
