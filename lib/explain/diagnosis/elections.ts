import { getOrAdd } from '@/lib/collections';
import type { EventOf } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';

/** Where a new leader came from: the ISR, the eligible leader replicas (KIP-966), or neither. */
export type ElectionKind = 'in-sync' | 'eligible' | 'unclean';

interface Candidates {
  /** The last ISR that was not empty. */
  inSync: number[];
  /** They left an ISR that was below its minimum from then on, so the high watermark is not ahead of them. */
  eligible: Set<number>;
}

/** For each event that names a leader. */
export function electionKinds({ timeline, scenario }: RunView): Map<EventOf<'leadership'>, ElectionKind> {
  const { topic } = scenario;
  const minimum = Math.min(topic['min.insync.replicas'], topic['replication.factor']);
  const partitions = new Map<string, Candidates>();
  const killed = new Set<number>();
  const kinds = new Map<EventOf<'leadership'>, ElectionKind>();
  for (const event of timeline.surroundings('leadership', 'broker')) {
    if (event.type === 'broker') {
      // Nobody vouches for the log of a broker that returns after a kill.
      if (event.state === 'killed') killed.add(event.broker);
      else if (killed.delete(event.broker))
        for (const { eligible } of partitions.values()) eligible.delete(event.broker);
      continue;
    }
    const { leader, isr } = event;
    const before = getOrAdd(partitions, `${event.topic}:${event.partition}`, () => ({
      inSync: isr,
      eligible: new Set<number>(),
    }));
    if (leader === null) continue;
    const isClean = before.eligible.has(leader) || !topic['unclean.leader.election.enable'];
    const kind = before.inSync.includes(leader) ? 'in-sync' : isClean ? 'eligible' : 'unclean';
    kinds.set(event, kind);
    if (kind === 'unclean' || isr.length >= minimum) before.eligible.clear();
    else for (const broker of before.inSync) if (!isr.includes(broker)) before.eligible.add(broker);
    before.inSync = isr;
  }
  return kinds;
}

/** Kafka promises nothing across one. */
export function uncleanElections(view: RunView): EventOf<'leadership'>[] {
  if (!view.scenario.topic['unclean.leader.election.enable']) return [];
  return [...electionKinds(view)].flatMap(([event, kind]) => (kind === 'unclean' ? event : []));
}
