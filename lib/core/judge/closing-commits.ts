import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';

/** Finds the records that a member committed while it shut down, though its client had never handed them over. */
export class ClosingCommits {
  private readonly stopping = new Set<number>();
  /** By member and partition: the offset that its application would get next. */
  private readonly positions = new Map<number, Map<number, number>>();

  constructor(
    private readonly committedOn: (partition: number) => EventOf<'batch'>[],
    private readonly found: (messages: number[]) => void,
  ) {}

  add(event: RunEvent): void {
    if (event.type === 'consumer-stopping') this.stopping.add(event.consumer);
    else if (event.type === 'taken' || event.type === 'consumer-position') {
      const next = event.offset + Number(event.type === 'taken');
      getOrAdd(this.positions, event.consumer, () => new Map()).set(event.partition, next);
    } else if (event.type === 'commit-sent' && this.stopping.has(event.consumer)) this.sawCommit(event);
  }

  private sawCommit({ consumer, offsets }: EventOf<'commit-sent'>): void {
    for (const { partition, offset: to } of offsets) {
      const from = this.positions.get(consumer)?.get(partition) ?? to;
      if (from >= to) continue;
      this.found(
        this.committedOn(partition).flatMap(({ offset, messages }) =>
          messages.filter((_, at) => from <= offset + at && offset + at < to),
        ),
      );
    }
  }
}
