import { firstIndex } from '@/lib/collections';

/** One append. It never changes, so replicas share it. */
export interface Entry<Payload> {
  readonly offset: number;
  /** The offset after its last record. */
  readonly end: number;
  readonly leaderEpoch: number;
  readonly payload: Payload;
}

/** One replica's own copy of a partition. */
export class Log<Payload> {
  readonly entries: Entry<Payload>[] = [];

  get end(): number {
    return this.entries.at(-1)?.end ?? 0;
  }

  get lastEpoch(): number {
    return this.entries.at(-1)?.leaderEpoch ?? -1;
  }

  append(entry: Entry<Payload>): void {
    this.entries.push(entry);
  }

  truncate(end: number): void {
    this.entries.length = this.indexOf(end);
  }

  /** Called when its broker starts again. */
  reopen(): void {}

  /** The entries from the one that holds `offset` on. */
  *from(offset: number): Generator<Entry<Payload>> {
    for (let index = this.indexOf(offset); index < this.entries.length; index++) {
      yield this.entries[index] as Entry<Payload>;
    }
  }

  /** The newest leader epoch in this log that is not above the given one, and where it ends. */
  endOfEpoch(leaderEpoch: number): { leaderEpoch: number; end: number } {
    const next = firstIndex(this.entries, (entry) => entry.leaderEpoch > leaderEpoch);
    return this.entries[next - 1] ?? { leaderEpoch: -1, end: 0 };
  }

  private indexOf(offset: number): number {
    return firstIndex(this.entries, (entry) => entry.end > offset);
  }
}
