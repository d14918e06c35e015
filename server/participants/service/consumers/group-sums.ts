import { getOrAdd } from '@/lib/collections';
import type { GroupSum } from '@/lib/core/events/types';
import type { WirePartition } from '@/server/proxy/readers/reader';

/** Offsets from..to-1. */
export interface Span {
  from: number;
  to: number;
}

/** All that one consumer was delivered of one partition, in order. */
export interface Delivered extends WirePartition {
  group: string | null;
  spans: Span[];
}

function lengthOf(spans: Span[]): number {
  return spans.reduce((sum, { from, to }) => sum + Math.max(0, to - from), 0);
}

function withoutOverlaps(spans: Span[]): Span[] {
  let reached = 0;
  return spans
    .toSorted((a, b) => a.from - b.from)
    .map(({ from, to }) => {
      const rest = { from: Math.max(from, reached), to };
      reached = Math.max(reached, to);
      return rest;
    });
}

/** For each group and topic. `committedOf` gives the group's offset at the end. */
export function groupSums(
  all: Delivered[],
  committedOf: (delivered: Delivered) => number | undefined,
): GroupSum[] {
  const partitions = new Map<string, Delivered>();
  for (const one of all) {
    const key = JSON.stringify([one.group, one.topic, one.partition]);
    partitions.set(key, { ...one, spans: one.spans.concat(partitions.get(key)?.spans ?? []) });
  }
  const sums = new Map<string, GroupSum>();
  for (const partition of partitions.values()) {
    const { group, topic, spans } = partition;
    const nothing = (): GroupSum => ({ group, topic, delivered: 0, deliveredAgain: 0, committed: 0 });
    const sum = getOrAdd(sums, JSON.stringify([group, topic]), nothing);
    const once = withoutOverlaps(spans);
    const committed = committedOf(partition) ?? 0;
    sum.delivered += lengthOf(once);
    sum.deliveredAgain += lengthOf(spans) - lengthOf(once);
    sum.committed += lengthOf(once.map(({ from, to }) => ({ from, to: Math.min(to, committed) })));
  }
  return [...sums.values()];
}
