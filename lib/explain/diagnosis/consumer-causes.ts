import type { EventOf } from '@/lib/core/events/types';
import type { Anomaly } from '@/lib/core/view/anomalies';
import { isCopy } from '@/lib/core/view/logs';
import type { CauseRule } from './causes';
import type { Evidence } from './evidence';
import { groupHistoryOf } from './group/history';
import { type Repeat, storedCommitOf } from './group/readings';

export const NEVER_HANDLED: Anomaly[] = ['output.lost', 'ledger.lost'];
export const HANDLED_AGAIN: Anomaly[] = ['output.duplicated', 'ledger.duplicated'];

function repeatedBy(why: Repeat['why']): CauseRule {
  return { explains: HANDLED_AGAIN, shows: (evidence, anomaly) => evidence.rereading(anomaly)?.why === why };
}

/** The usual bookings are too slow, and not one that a fault made so. */
function isStuck(evidence: Evidence, anomaly: Anomaly): boolean {
  const { view } = evidence;
  const slow = evidence.rereading(anomaly)?.handover?.silence?.event;
  const isUsual = slow?.type === 'booking-begun' && slow.ms === view.scenario.consumer?.bookingMs;
  return isUsual && groupHistoryOf(view).stuck !== undefined;
}

/** Its own reader committed beyond it. */
function wasCommitted({ readings }: Evidence): boolean {
  return readings.some(storedCommitOf);
}

function wasSkipped(evidence: Evidence): boolean {
  const { view, readings } = evidence;
  if (readings.length === 0) return evidence.all('consumer-crashed').length > 0;
  return view.scenario.consumer?.commit === 'before' && wasCommitted(evidence);
}

function wasBookedAgain(evidence: Evidence): boolean {
  const places = evidence.all('booked').map(({ partition, offset }) => `${partition}:${offset}`);
  return new Set(places).size < places.length;
}

/** A recording of version 1 has no readings, and only a crash could repeat a record in it. */
function wasReadAfterCrash(evidence: Evidence, anomaly: Anomaly): boolean {
  if (evidence.readings.length === 0) return wasBookedAgain(evidence);
  return evidence.rereading(anomaly)?.why === 'crashed';
}

/** The end of a client in the midst of a worker's write, which the next client repeated without a new reading. */
export function givingUpDuringWrite({
  view,
  message,
  readings,
}: Evidence): EventOf<'consumer-gave-up'> | undefined {
  const copies = view.logs.recordsOf('output', message).filter(isCopy);
  const writers = new Set(copies.map(({ event }) => event.producerId));
  if (writers.size <= readings.length) return undefined;
  return readings
    .flatMap(({ taken }) =>
      groupHistoryOf(view)
        .member(taken.consumer)
        .gaveUp.filter((event) => view.timeline.precedes(taken, event)),
    )
    .at(0);
}

/** The causes that lie behind the log. */
export const CONSUMER_CAUSES = {
  'attempts-ran-out': {
    explains: NEVER_HANDLED,
    shows: (evidence) => evidence.all('booking-failed').at(-1)?.next === 'skip',
  },
  skipped: { explains: NEVER_HANDLED, shows: wasSkipped },
  'commit-ahead': {
    explains: NEVER_HANDLED,
    shows: (evidence) => (evidence.view.scenario.consumer?.workers ?? 1) > 1 && wasCommitted(evidence),
  },
  'offset-store': {
    explains: NEVER_HANDLED,
    shows: (evidence) => evidence.view.scenario.consumer?.commit === 'auto' && wasCommitted(evidence),
  },
  'started-at-latest': {
    explains: NEVER_HANDLED,
    shows: (evidence) => evidence.startAtLatest !== undefined,
  },
  'dead-letter': { explains: ['ledger.deadLettered'], shows: () => true },
  'read-again': { explains: HANDLED_AGAIN, shows: wasReadAfterCrash },
  'consumer-stuck': { explains: HANDLED_AGAIN, shows: isStuck },
  'slow-handler': repeatedBy('slow'),
  'frozen-member': repeatedBy('frozen'),
  'offset-moved-back': repeatedBy('moved-back'),
  'commit-refused': repeatedBy('refused'),
  rebalance: repeatedBy('rebalance'),
  'read-uncommitted': {
    explains: [...HANDLED_AGAIN, 'output.phantom', 'ledger.phantom'],
    shows: ({ records }) => records.some(({ cut, transaction }) => cut || transaction?.state === 'aborted'),
  },
} satisfies Record<string, CauseRule>;
