import type { RunResult } from '@/lib/core/judge/types';
import type { RunView } from '@/lib/core/view/run-view';
import { groundFor } from '@/lib/features/explore/faults';
import { type Repeated, type RepeatOptions, type Runners, repeat } from '@/lib/features/keep/repeat';
import { usableClusters } from './connection';
import { runnerOn } from './runner';

const MOST_MESSAGES = 500;

/** So that the link, the file and the report of one run all say the same. */
const known = new WeakMap<RunView, Repeated>();

/** The embedded cluster, and the run's own if this server has it. */
function runnersFor({ environment, scenario }: RunResult): Runners {
  const offers = usableClusters()
    .filter(({ kind }) => kind === 'embedded' || kind === environment.cluster)
    .map((offer) => groundFor(offer, scenario.client));
  // Of two with the real clock, the run's own comes first, and must win.
  return Object.fromEntries(offers.toReversed().map(({ kind, clock }) => [clock, runnerOn(kind)]));
}

/** Whether repeating it is too light to ask first. */
export function repeatsAtOnce(view: RunView): boolean {
  return !runnersFor(view.judge.result()).real && view.scenario.application.messages <= MOST_MESSAGES;
}

/** Without a server it gives the scenario with no `expect`, so that saving still works. */
export async function repeatRun(view: RunView, options: Omit<RepeatOptions, 'runners'>): Promise<Repeated> {
  const result = view.judge.result();
  const repeated = known.get(view) ?? (await repeat(result, { ...options, runners: runnersFor(result) }));
  if (repeated.doubt !== 'not-repeated') known.set(view, repeated);
  return repeated;
}
