import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';
import type { RunView } from '@/lib/core/view/run-view';
import { ledgerLane } from './sizes';

/** A consumer's fault is drawn by what it brings about. */
const EFFECTS: Partial<Record<FaultKind, RunEvent['type']>> = {
  'crash-consumer': 'consumer-crashed',
  'pause-consumer': 'consumer-frozen',
  'slow-booking': 'booking-begun',
  'fail-booking': 'booking-failed',
  'add-consumer': 'consumer-started',
  'remove-consumer': 'consumer-stopping',
};
/** What befalls an instance of a service is drawn as what befalls its consumer. */
const OF_SIGNAL = {
  SIGKILL: 'consumer-crashed',
  SIGSTOP: 'consumer-frozen',
  SIGCONT: 'consumer-woke',
  SIGTERM: 'consumer-stopping',
} as const;
/** How many events may lie between two that belong together. */
const NEARBY = 2000;

function following(view: RunView, event: RunEvent): RunEvent[] {
  const index = view.timeline.indexOf(event);
  return index < 0 ? [] : view.timeline.events.slice(index + 1, index + NEARBY);
}

function preceding(view: RunView, event: RunEvent): RunEvent[] {
  const index = Math.max(0, view.timeline.indexOf(event));
  return view.timeline.events.slice(Math.max(0, index - NEARBY), index);
}

function effectOf(view: RunView, fired: EventOf<'fault-fired'>): RunEvent | undefined {
  const type = EFFECTS[fired.kind];
  return following(view, fired).find((event) =>
    type
      ? event.type === type && (!('message' in event) || fired.messages.includes(event.message ?? 0))
      : event.type === 'commit-ended' && event.commit === fired.commit,
  );
}

function ofItsConsumer(
  view: RunView,
  event: RunEvent & { instance: number },
  type: RunEvent['type'],
): RunEvent {
  const own = view.timeline
    .surroundings('consumer-started')
    .filter(({ instance }) => instance === event.instance);
  const isOwn = (one: RunEvent): boolean =>
    'consumer' in one && own.some(({ consumer }) => consumer === one.consumer);
  return following(view, event).find((one) => one.type === type && isOwn(one)) ?? event;
}

/** The event whose mark shows this one too. A refusal has one mark, at the broker's answer if there was one. */
export function eventOfStep(view: RunView, event: RunEvent): RunEvent | undefined {
  if (event.type === 'fault-fired') return effectOf(view, event);
  if (event.type === 'instance-signalled') return ofItsConsumer(view, event, OF_SIGNAL[event.signal]);
  if (event.type === 'instance-started') return ofItsConsumer(view, event, 'consumer-started');
  if (event.type === 'instance-ended') return ofItsConsumer(view, event, 'consumer-stopped');
  if (event.type !== 'commit-thrown') return event;
  const answer = preceding(view, event).findLast(
    (one) =>
      (one.type === 'commit-ended' || one.type === 'commit-thrown') &&
      view.group.processOf(one)?.consumer === event.consumer,
  );
  return answer?.type === 'commit-ended' && answer.heard ? answer : event;
}

/** The place of the member on whose lane an event is drawn, if any. */
export function memberOf(view: RunView, event: RunEvent): number | undefined {
  if (event.type === 'ledger-read') return ledgerLane(view);
  const doer = (matches: (one: RunEvent) => boolean): RunEvent =>
    preceding(view, event).findLast(matches) ?? event;
  const own =
    event.type === 'group-offset'
      ? doer(
          (one) =>
            one.type === 'commit-sent' &&
            one.offsets.some(
              ({ partition, offset }) => partition === event.partition && offset === event.offset,
            ),
        )
      : event.type === 'batch' && event.topic !== 'input'
        ? doer(
            (one) =>
              (one.type === 'booked' || one.type === 'booking-failed') &&
              event.messages.includes(one.message),
          )
        : event;
  return view.group.processOf(own)?.member;
}
