import type { RunEvent } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';

/** The group's forming and its shutdown at the run's end are rebalances too, but no part of the story. */
function phasesOf({ timeline: { events } }: RunView): { forming: RunEvent[]; working: RunEvent[] } {
  const from = events.findIndex(({ type }) => type === 'taken');
  if (from < 0) return { forming: events, working: [] };
  const to = events.findIndex((event) => event.type === 'consumer-stopping' && event.message === undefined);
  return { forming: events.slice(0, from), working: events.slice(from, to < 0 ? undefined : to) };
}

function generationsIn(events: RunEvent[]): number[] {
  return events.flatMap((event) => (event.type === 'member-assigned' ? event.generation : []));
}

export function rebalances(view: RunView): number {
  const { forming, working } = phasesOf(view);
  const formed = Math.max(...generationsIn(forming));
  return new Set(generationsIn(working).filter((generation) => generation > formed)).size;
}

/** What a member owns after this event, if the event tells. */
function holdingAfter(event: RunEvent): { consumer: number; partitions: number[] } | undefined {
  switch (event.type) {
    case 'member-assigned':
      return event;
    case 'member-joining':
      return { consumer: event.consumer, partitions: event.keeps };
    case 'member-left':
    case 'consumer-crashed':
    case 'consumer-stopped':
      return { consumer: event.consumer, partitions: [] };
    default:
      return undefined;
  }
}

/** How many partitions a member gave up or lost to another, even if only to get them back. */
export function stoppedPartitions(view: RunView): number {
  const owners = new Map<number, number>();
  const stoppedBy = (event: RunEvent): number[] => {
    const holding = holdingAfter(event);
    if (!holding) return [];
    const { consumer, partitions } = holding;
    const stopped = [...owners].flatMap(([partition, owner]) =>
      (owner === consumer) === partitions.includes(partition) ? [] : partition,
    );
    for (const partition of stopped) owners.delete(partition);
    for (const partition of partitions) owners.set(partition, consumer);
    return stopped;
  };
  const { forming, working } = phasesOf(view);
  for (const event of forming) stoppedBy(event);
  return new Set(working.flatMap(stoppedBy)).size;
}

/** How many later messages were booked before this one, or without it. */
export function overtakers({ timeline }: RunView, message: number): number {
  const booked = timeline.events.flatMap((event) => (event.type === 'booked' ? event.message : []));
  const before = booked.includes(message) ? booked.slice(0, booked.indexOf(message)) : booked;
  return new Set(before.filter((other) => other > message)).size;
}
