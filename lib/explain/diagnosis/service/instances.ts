import type { EventOf } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';

/** Only a run in which acklab looks after a service of the user's has instances. */
export function isOfService(view: RunView): boolean {
  return view.judge.ownClient?.service !== undefined;
}

/** 0 for a consumer that belongs to none. */
export function instanceOf({ timeline }: RunView, consumer: number): number {
  return timeline.surroundings('consumer-started').find((one) => one.consumer === consumer)?.instance ?? 0;
}

/** A fault's SIGKILL or SIGTERM, or an end that acklab did not ask for. */
export type Stop = EventOf<'instance-signalled' | 'instance-ended'>;

/** At most one for each instance. The SIGTERM at the run's end is none. */
export function stopsOf({ timeline }: RunView): Stop[] {
  const signals = timeline
    .surroundings('instance-signalled')
    .filter(({ signal }) => signal === 'SIGKILL' || signal === 'SIGTERM');
  return timeline.surroundings('instance-started').flatMap(({ instance }): Stop | [] => {
    const isOwn = (event: Stop): boolean => event.instance === instance;
    const signal = signals.find(isOwn);
    if (signal) return signal.message === undefined ? [] : signal;
    return timeline.surroundings('instance-ended').find(isOwn) ?? [];
  });
}

/** It had no say in when it ended, or ended with an error. */
export function isAbrupt(stop: Stop): boolean {
  return stop.type === 'instance-signalled' || stop.status !== 0;
}
