import type { RunEvent } from '@/lib/core/events/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';

/** How much of a step's run is shown: up to its first fault, on from there at the run's pace, or all there is. */
export const SHOWINGS = ['untilFault', 'onwards', 'whole'] as const;

export type Showing = (typeof SHOWINGS)[number];

/** These faults fire when a request comes, and do their harm with a later event. Any other has done it by firing. */
const BLOWS: Partial<Record<FaultKind, RunEvent['type']>> = {
  'lose-request': 'dropped',
  'lose-ack': 'dropped',
  'delay-ack': 'answered',
  'fail-after-write': 'answered',
  outage: 'outage',
  'crash-producer': 'producer-crashed',
  'zombie-producer': 'producer-frozen',
  'crash-consumer': 'consumer-crashed',
  'pause-consumer': 'consumer-frozen',
  'slow-booking': 'booking-begun',
  'fail-booking': 'booking-failed',
  'add-consumer': 'member-joining',
  'remove-consumer': 'consumer-stopping',
  'crash-leader': 'broker',
  'stop-followers': 'broker',
  'stall-replication': 'replication-held',
};

/** The first fault, and the number of events after which it has struck. Undefined until it has. */
export function firstBlow(events: readonly RunEvent[]): { fault: number; count: number } | undefined {
  const firedAt = events.findIndex(({ type }) => type === 'fault-fired');
  const fired = events[firedAt];
  if (fired?.type !== 'fault-fired') return undefined;
  const hitsCommit = fired.commit !== undefined && fired.kind !== 'crash-consumer';
  const blow = hitsCommit ? 'commit-ended' : (BLOWS[fired.kind] ?? fired.type);
  let count = events.findIndex(({ type }, index) => index >= firedAt && type === blow) + 1;
  if (count === 0) return undefined;
  // Two followers stop together.
  while (events[count]?.type === blow) count++;
  return { fault: fired.fault, count };
}
