import { ascending } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';

/** A commit that comes later than this after the records was not set off by them, or follows slow work. */
const PROMPT_COMMIT_MS = 500;

/** What a run shows of the service's ways. */
export interface Habits {
  /** These three list messages. */
  reads: number[];
  commits: number[];
  writes: number[];
  awaitsAcks: boolean;
  writesInTransactions: boolean;
  commitsInTransactions: boolean;
  /** It may go by a timer that happened to ring while the input was still coming. */
  commitsSeveral: boolean;
  isInGroup: boolean;
  isStatic: boolean;
  /** The longest that one of its writes lets a broker wait. */
  requestTimeoutMs: number | undefined;
  /** Set if its first commit was for all of the input, as a timer's is. */
  sweep: Sweep | undefined;
}

export interface Sweep {
  /** These two count from the first delivery. The work was done by `workMs`, if that was seen before the commit. */
  commitMs: number;
  workMs: number | undefined;
  isLate: boolean;
}

function eventsOf<Type extends RunEvent['type']>({ timeline }: RunView, type: Type): EventOf<Type>[] {
  return timeline.events.filter((event): event is EventOf<Type> => event.type === type);
}

function messagesIn(events: { messages: number[] }[]): number[] {
  return ascending(...events.map(({ messages }) => messages)).filter(Boolean);
}

/** When every message had an effect or an output, if that was before `commit`. */
function workDoneAt(view: RunView, commit: RunEvent): number | undefined {
  const done = new Set<number>();
  const { sent, ledger } = view.judge.counters();
  for (const event of view.timeline.events.slice(0, view.timeline.indexOf(commit))) {
    const isEffect = ledger
      ? event.type === 'ledger-read'
      : event.type === 'batch' && event.topic === 'output';
    if (isEffect && 'messages' in event) for (const message of event.messages) done.add(message);
    if (done.size >= sent) return event.t;
  }
  return undefined;
}

function sweepOf(view: RunView): Sweep | undefined {
  const [fetched] = eventsOf(view, 'fetched');
  const commit = eventsOf(view, 'commit-sent').find(({ messages }) => messages.length > 0);
  if (!fetched || commit?.api !== 'offset-commit' || commit.messages.length < view.judge.counters().sent)
    return undefined;
  const doneAt = workDoneAt(view, commit);
  const commitMs = commit.t - fetched.t;
  return { commitMs, workMs: doneAt && doneAt - fetched.t, isLate: commitMs > PROMPT_COMMIT_MS };
}

export function habitsOf(view: RunView): Habits {
  const writes = eventsOf(view, 'request').filter(
    ({ api, messages }) => api === 'produce' && messages.length > 0,
  );
  const commits = eventsOf(view, 'commit-sent');
  const timeouts = eventsOf(view, 'producer-started').map(({ settings }) => settings['request.timeout.ms']);
  return {
    reads: messagesIn(eventsOf(view, 'fetched')),
    commits: messagesIn(commits),
    writes: messagesIn(writes),
    awaitsAcks: writes.some(({ acks }) => acks !== 0),
    writesInTransactions: writes.some(({ batches }) => batches.some(({ transactional }) => transactional)),
    commitsInTransactions: commits.some(({ api }) => api === 'end-txn'),
    commitsSeveral: commits.some(({ api, messages }) => api === 'offset-commit' && messages.length > 1),
    isInGroup: eventsOf(view, 'member-assigned').length > 0,
    isStatic: eventsOf(view, 'consumer-started').some(({ isStatic }) => isStatic),
    requestTimeoutMs: timeouts.length > 0 ? Math.max(...timeouts) : undefined,
    sweep: sweepOf(view),
  };
}
