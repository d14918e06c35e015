import type { RunEvent } from '@/lib/events/types';
import type { verdict as texts } from '@/lib/i18n/en/verdict';
import type { ListOf, VerdictPart } from '@/lib/scenario/types';
import type { RunView } from '@/lib/view/run-view';

/** One thing that went wrong, as a verdict's sentence tells it. */
export interface Finding {
  wording: keyof typeof texts.finding;
  list: ListOf<VerdictPart>;
  messages: number[];
  /** How many transfers too many, or too few, this leaves in the account. */
  surplus: number;
}

function lastOf<Type extends RunEvent['type']>(
  view: RunView,
  message: number,
  ...types: Type[]
): Extract<RunEvent, { type: Type }> | undefined {
  return view.timeline
    .of(message)
    .findLast((event): event is Extract<RunEvent, { type: Type }> => types.includes(event.type as Type));
}

/** A broken promise is told apart from acks=0, which made none. */
function lossWording(view: RunView, lost: number[]): Finding['wording'] {
  if (!view.settled) return 'missing';
  if (!lost.every((message) => lastOf(view, message, 'told')?.outcome === 'success')) return 'lost';
  const acknowledged = (message: number): boolean => lastOf(view, message, 'delivered')?.error === null;
  return lost.every(acknowledged)
    ? 'acknowledgedButLost'
    : lost.some(acknowledged)
      ? 'lost'
      : 'lostUnnoticed';
}

function wasRefused(view: RunView, message: number): boolean {
  const last = lastOf(view, message, 'request', 'delivered');
  return last?.type === 'delivered' && last.error !== null;
}

function without(messages: number[] = [], others: number[] = []): number[] {
  const excluded = new Set(others);
  return messages.filter((message) => !excluded.has(message));
}

function isCovered(messages: number[] = [], by?: number[]): boolean {
  return without(messages, by).length === 0;
}

/** The gravest first. What merely follows from another finding, like a lost transfer's missing booking, is left out. */
export function findingsOf(view: RunView): Finding[] {
  const { log, output, ledger } = view.verdict();
  const counters = view.judge.counters();
  const findings: Finding[] = [];
  const add = (
    wording: Finding['wording'],
    list: Finding['list'],
    messages: number[] = [],
    surplus = 0,
  ): void => {
    if (messages.length > 0) findings.push({ wording, list, messages, surplus });
  };
  const neverBooked = without(ledger?.lost, log.lost);
  // A read_uncommitted consumer may have booked what the log then lost.
  const unpaid = without(log.lost, ledger?.phantom).length;
  add(lossWording(view, log.lost), 'lost', log.lost, -unpaid);
  add('neverBooked', 'lost', neverBooked, -neverBooked.length);
  add('missingInOutput', 'lost', without(output?.lost, [...log.lost, ...neverBooked]));
  add('phantom', 'phantom', ledger?.phantom, without(ledger?.phantom, log.lost).length);
  add('bookedAgain', 'duplicated', ledger?.duplicated, counters.ledger?.extraBookings);
  if (!isCovered(log.duplicated, ledger?.duplicated))
    add('storedAgain', 'duplicated', log.duplicated, ledger ? 0 : counters.extraCopies);
  if (!isCovered(output?.duplicated, [...log.duplicated, ...(ledger?.duplicated ?? [])]))
    add('outputAgain', 'duplicated', output?.duplicated);
  add('writtenDespiteError', 'writtenDespiteError', log.writtenDespiteError);
  add(log.failed.every((message) => wasRefused(view, message)) ? 'refused' : 'failed', 'failed', log.failed);
  add('reordered', 'reordered', log.reordered);
  add('aborted', 'aborted', log.aborted);
  return findings;
}
