import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { RunView } from '@/lib/core/view/run-view';
import { play } from '../support/run';

export function viewOf(events) {
  const view = new RunView(events[0]);
  for (const event of events.slice(1)) view.add(event);
  return view;
}

/** Really runs a scenario, or a shipped one by its name. `until` gives the view just after an event. */
export async function watch(scenario) {
  const written =
    typeof scenario === 'string'
      ? parse(readFileSync(new URL(`../../scenarios/${scenario}.yaml`, import.meta.url), 'utf8'))
      : scenario;
  const { events } = await play(written);
  const until = (matches) => {
    const index = events.findIndex(matches);
    if (index < 0) throw new Error('The run had no such event.');
    return viewOf(events.slice(0, index + 1));
  };
  return { events, view: viewOf(events), until };
}
