import { eventOfStep } from '@/components/pictures/group/find-events';
import type { NumberedStep } from '@/components/pictures/marks/step-badges';
import type { RunEvent } from '@/lib/core/events/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';
import type { Mark, Scene } from './scene';

/** These faults are drawn by what they bring about. */
const EFFECTS: Partial<Record<FaultKind, (event: RunEvent) => boolean>> = {
  'abort-transaction': (event) => event.type === 'request' && event.commit === false,
  'stop-followers': ({ type }) => type === 'broker',
  'stall-replication': ({ type }) => type === 'replication-held',
};

/** The event whose mark shows this one too, as a request's arrival shows the record that it wrote. */
function standIn({ view }: Scene, event: RunEvent, events: RunEvent[]): RunEvent | undefined {
  const { requests, logs } = view;
  const before = events.slice(0, Math.max(0, events.indexOf(event)));
  const after = events.slice(before.length);
  switch (event.type) {
    case 'batch': {
      const record = logs
        .recordsOf(view.group.observed ? event.topic : 'input', event.messages[0] ?? 0)
        .find((one) => one.event === event);
      return record && requests.writerOf(record)?.trace.forwarded;
    }
    case 'marker':
      return before.findLast(
        (one) => one.type === 'forwarded' && requests.get(one.request)?.sent.commit === event.commit,
      );
    case 'told':
      return before.findLast(
        (one) => one.type === 'delivered' && requests.get(one.request)?.sent.messages.includes(event.first),
      );
    case 'truncated':
      return after.find((one) => one.type === 'replica' && one.cut);
    case 'fault-fired':
      return after.find((one) => EFFECTS[event.kind]?.(one)) ?? eventOfStep(view, event);
    case 'commit-thrown':
    case 'instance-signalled':
    case 'instance-started':
    case 'instance-ended':
      return eventOfStep(view, event);
    default:
      return undefined;
  }
}

/** A step's number goes on the mark that shows that step, and on no other: one that has no mark has no badge. */
export function badge(scene: Scene, events: RunEvent[], steps: readonly NumberedStep[]): void {
  const markOf = (event: RunEvent | undefined): Mark | undefined =>
    event && scene.marks.find((mark) => mark.events.includes(event));
  for (const { number, kind, event } of steps) {
    // The story tells what a fault did to an answer at that answer, and the flow on the network's lane.
    const isOfFault = event.type === 'delivered' || (event.type === 'answered' && kind === 'ackDelayed');
    const fault = isOfFault ? scene.view.requests.get(event.request)?.faults.find(markOf) : undefined;
    const mark = markOf(fault ?? event) ?? markOf(standIn(scene, event, events));
    if (!mark) continue;
    mark.steps = [...(mark.steps ?? []), number];
    mark.strong = true;
  }
}
