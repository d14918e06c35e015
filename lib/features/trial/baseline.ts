import type { RunView } from '@/lib/core/view/run-view';
import type { Habits } from './habits';
import type { TrialGap } from './types';

const MOST_IDS_SHOWN = 10;

function idsOf(view: RunView, messages: number[]): string {
  const ids = messages
    .slice(0, MOST_IDS_SHOWN)
    .map((message) => view.judge.ownClient?.idOf(message) ?? message);
  return ids.join(', ') + (messages.length > ids.length ? ` and ${messages.length - ids.length} more` : '');
}

/** Why faults would prove nothing about a service that has run like this without them. */
export function obstacleIn(view: RunView): string | undefined {
  const { log, output, ledger } = view.verdict();
  if (view.judge.ownClient?.service?.input && !output && !ledger)
    return 'acklab sees what the service is delivered, but not what it does with that. Name its effects with --booked, or the topic that it writes with --output.';
  const missing = [
    { messages: ledger?.lost, what: 'no effect that --booked prints' },
    { messages: output?.lost, what: 'no record in the output' },
  ].flatMap(({ messages = [], what }) => {
    const stored = messages.filter((message) => !log.lost.includes(message));
    return stored.length > 0 ? `${what}: ${idsOf(view, stored)}` : [];
  });
  if (missing.length === 0) return undefined;
  return `Even without a fault, these ids have ${missing.join('; and these have ')}. The service may filter or sum its input on purpose, so that is not taken for a loss. If it does, give it only records that each have an effect, with --records. If it does not, it loses them in every run.`;
}

/** What no plan could have seen. */
export function blindSpotsOf(view: RunView, habits: Habits): TrialGap[] {
  const untested = view.judge.notTested();
  const groups = new Set(view.judge.ownClient?.groups.flatMap(({ group }) => group ?? []));
  const gaps: [TrialGap, boolean][] = [
    ['accepted', untested.includes('accepted')],
    ['identity', untested.includes('identity') || view.judge.ownClient?.idOf(1) === undefined],
    ['ledger', untested.includes('ledger') && habits.reads.length > 0],
    ['other-topics', untested.includes('other-topics')],
    ['several-groups', groups.size > 1],
    ['no-writes', habits.writes.length === 0],
  ];
  return gaps.flatMap(([gap, applies]) => (applies ? gap : []));
}
