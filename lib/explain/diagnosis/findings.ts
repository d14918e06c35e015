import type { Counters } from '@/lib/core/judge/types';
import { ANOMALIES, type Anomaly, type Harm, harmOf, listOn } from '@/lib/core/view/anomalies';
import type { RunView } from '@/lib/core/view/run-view';
import type { Messages } from '@/lib/i18n';

/** One thing that went wrong in a run, with the messages that it befell. */
export interface Finding {
  /** Null for a torn transaction. */
  anomaly: Anomaly | null;
  list: Harm;
  wording: keyof Messages['verdict']['finding'];
  messages: number[];
  /** How many transfers too many, or too few, this leaves in the account. */
  surplus: number;
}

/** One list of the verdict, beside the others. */
interface Listed {
  view: RunView;
  counters: Counters;
  all: number[];
  /** Those of its messages that are on none of these lists. */
  notOn(...others: Anomaly[]): number[];
}

type Told = Pick<Finding, 'wording' | 'messages'> & Partial<Pick<Finding, 'surplus'>>;

/** A broken promise is told apart from acks=0, which made none. */
function lossWording(view: RunView, lost: number[]): Finding['wording'] {
  const { timeline, settled } = view;
  if (!settled) return 'missing';
  if (!lost.every((message) => timeline.of(message, 'told').at(-1)?.outcome === 'success')) return 'lost';
  const acknowledged = lost.filter((message) => timeline.of(message, 'delivered').at(-1)?.error === null);
  if (acknowledged.length === lost.length) return 'acknowledgedButLost';
  return acknowledged.length > 0 ? 'lost' : 'lostUnnoticed';
}

function wasRefused({ timeline }: RunView, message: number): boolean {
  const last = timeline.of(message, 'request', 'delivered').at(-1);
  return last?.type === 'delivered' && last.error !== null;
}

/** Each leaves out what merely follows from another finding, like a lost transfer's missing booking. */
const TELLERS: Record<Anomaly, (listed: Listed) => Told> = {
  'log.lost': ({ view, all, notOn }) => ({
    wording: lossWording(view, all),
    messages: all,
    // A read_uncommitted consumer may have booked what the log then lost.
    surplus: -notOn('ledger.phantom').length,
  }),
  'ledger.lost': ({ notOn }) => {
    const messages = notOn('log.lost');
    return { wording: 'neverBooked', messages, surplus: -messages.length };
  },
  'output.lost': ({ notOn }) => ({ wording: 'missingInOutput', messages: notOn('log.lost', 'ledger.lost') }),
  'ledger.phantom': ({ all, notOn }) => ({
    wording: notOn('output.phantom').length > 0 ? 'phantom' : 'phantomEverywhere',
    messages: all,
    surplus: notOn('log.lost').length,
  }),
  'output.phantom': ({ notOn }) => ({ wording: 'phantomInOutput', messages: notOn('ledger.phantom') }),
  'log.duplicated': ({ counters, all, notOn }) => ({
    wording: 'storedAgain',
    messages: notOn('ledger.duplicated').length > 0 ? all : [],
    surplus: counters.ledger ? 0 : counters.extraCopies,
  }),
  'ledger.duplicated': ({ counters, all }) => ({
    wording: 'bookedAgain',
    messages: all,
    surplus: counters.ledger?.extraBookings,
  }),
  'output.duplicated': ({ all, notOn }) => ({
    wording: 'outputAgain',
    messages: notOn('log.duplicated', 'ledger.duplicated').length > 0 ? all : [],
  }),
  'log.writtenDespiteError': ({ all }) => ({ wording: 'writtenDespiteError', messages: all }),
  'log.failed': ({ view, all }) => ({
    wording: all.every((message) => wasRefused(view, message)) ? 'refused' : 'failed',
    messages: all,
  }),
  'ledger.deadLettered': ({ all }) => ({ wording: 'deadLettered', messages: all }),
  'log.reordered': ({ all }) => ({ wording: 'reordered', messages: all }),
  'log.aborted': ({ all }) => ({ wording: 'aborted', messages: all }),
};

/** The gravest first. */
export function findingsOf(view: RunView): Finding[] {
  const verdict = view.verdict();
  const counters = view.judge.counters();
  const listed = ANOMALIES.map((anomaly): Finding => {
    const all = listOn(verdict, anomaly) ?? [];
    const notOn = (...others: Anomaly[]): number[] => {
      const excluded = new Set(all.length > 0 ? others.flatMap((other) => listOn(verdict, other) ?? []) : []);
      return all.filter((message) => !excluded.has(message));
    };
    const { surplus = 0, ...told } = TELLERS[anomaly]({ view, counters, all, notOn });
    return { anomaly, list: harmOf(anomaly), surplus, ...told };
  });
  const { missing } = view.judge.torn;
  const torn: Finding = { anomaly: null, list: 'torn', wording: 'torn', messages: missing, surplus: 0 };
  return [torn, ...listed].filter(({ messages }) => messages.length > 0);
}
