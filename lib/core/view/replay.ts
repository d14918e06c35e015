import type { RunEvent } from '@/lib/core/events/types';
import { RunView } from './run-view';

/** A view of the first `count` events of a run, which begin with its `started`. */
export function viewOfEvents(events: readonly RunEvent[], count = events.length): RunView {
  const [started] = events;
  if (started?.type !== 'started') throw new Error('A run begins with its started event.');
  const view = new RunView(started);
  for (const event of events.slice(1, count)) view.add(event);
  return view;
}
