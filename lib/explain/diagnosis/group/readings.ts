import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { RunView } from '@/lib/core/view/run-view';
import type { Commit, Setback } from './commits';
import { groupHistoryOf } from './history';
import type { Handover, Tenure } from './tenures';

/** One time that a member was handed a record of the message, and what it did with it. */
export interface Reading {
  taken: EventOf<'taken'>;
  tenure: Tenure | undefined;
  booked?: EventOf<'booked'>;
  /** Its member's commits beyond the record, up to the one that it heard succeed. */
  commits: Commit[];
  /** The next reading of the same record, by any member. */
  next?: Reading;
}

/** What led from one reading of a record to the next. */
export interface Repeat {
  why: Handover['why'] | 'refused' | 'moved-back' | 'unknown';
  handover?: Handover;
  setback?: Setback;
}

type Place = Pick<EventOf<'taken'>, 'partition' | 'offset'>;

const isSameRecord = (a: Place, b: Place): boolean => a.partition === b.partition && a.offset === b.offset;

/** In the order in which they began. A recording of version 1 has none. */
export function readingsOf(view: RunView, message: number): Reading[] {
  const history = groupHistoryOf(view);
  const readings: Reading[] = [];
  for (const event of view.timeline.of(message, 'taken', 'booked', 'commit-sent')) {
    const own = readings.filter(({ taken }) => taken.consumer === event.consumer);
    if (event.type === 'taken') {
      const reading = { taken: event, tenure: history.tenureOf(event), commits: [] };
      const earlier = readings.findLast(({ taken }) => isSameRecord(taken, event));
      if (earlier) earlier.next = reading;
      readings.push(reading);
    } else if (event.type === 'booked') {
      const open = own.filter(({ taken, booked }) => !booked && isSameRecord(taken, event));
      // A pool works off all that it was given. A single handler drops what it has not booked when it reads on.
      const reading = (view.scenario.consumer?.workers ?? 1) > 1 ? open[0] : open.at(-1);
      if (reading) reading.booked = event;
    } else {
      const commit = history.commits.get(event.commit);
      // Where the commit comes first, a later record's says nothing about the work on this one.
      const reach = view.scenario.consumer?.commit === 'before' ? 1 : Number.POSITIVE_INFINITY;
      const isBeyond = ({ taken }: Reading): boolean =>
        event.offsets.some(
          ({ partition, offset }) =>
            partition === taken.partition && offset > taken.offset && offset <= taken.offset + reach,
        );
      if (commit) own.findLast(isBeyond)?.commits.push(commit);
    }
  }
  return readings;
}

/** Whether it was booked, and a later reading of the same record was too. */
export function isBookedAgain({ booked, next }: Reading): boolean {
  let later = next;
  while (later && !later.booked) later = later.next;
  return Boolean(booked && later);
}

export function storedCommitOf({ commits }: Reading): Commit | undefined {
  return commits.find(({ stored }) => stored);
}

/** The refusal after which the record was read again. A client may refuse by itself. */
export function refusalOf(
  view: RunView,
  { taken, commits, next }: Reading,
): EventOf<'commit-ended'> | EventOf<'commit-thrown'> | undefined {
  const { timeline } = view;
  const isInTime = (event: RunEvent): boolean =>
    timeline.precedes(taken, event) && timeline.precedes(event, next?.taken);
  const thrown = groupHistoryOf(view).member(taken.consumer).thrown.find(isInTime);
  // A member that hears only of its repeat's refusal goes back, though its first request was stored.
  if (commits.some(({ stored }) => stored && isInTime(stored)))
    return next?.taken.consumer === taken.consumer ? thrown : undefined;
  const last = commits.findLast(({ ended }) => ended && isInTime(ended))?.ended;
  return (last?.heard ?? last?.answer) ? last : thrown;
}

/** The commit that made the group forget that this record was done. A new client does not book it again. */
export function setbackOf(view: RunView, { taken, booked, next }: Reading): Setback | undefined {
  const { timeline } = view;
  const setbacks = groupHistoryOf(view)
    .commits.setbacksOn(taken.partition)
    .filter(
      ({ event, from, to }) =>
        to <= taken.offset &&
        taken.offset < from &&
        timeline.precedes(booked ?? taken, event) &&
        timeline.precedes(event, next?.taken),
    );
  // A member asks for the offset when it gets the partition, and reads on from there whatever is committed later.
  return (
    setbacks.findLast(({ event }) => timeline.precedes(event, next?.tenure?.assigned)) ?? setbacks.at(-1)
  );
}

/** How its member had lost the partition by then, if it had. */
export function handoverBefore(view: RunView, { tenure }: Reading, event: RunEvent): Handover | undefined {
  return view.timeline.precedes(tenure?.end?.sign, event) ? tenure?.end : undefined;
}

export function repeatAfter(view: RunView, reading: Reading): Repeat | undefined {
  const { next } = reading;
  if (!next) return undefined;
  // The second reader may be the one that was dropped, and that goes on with an old poll.
  const ofNext = next.tenure === reading.tenure ? undefined : handoverBefore(view, next, next.taken);
  if (ofNext?.silence) return { why: ofNext.why, handover: ofNext };
  const setback = setbackOf(view, reading);
  if (setback) return { why: 'moved-back', setback };
  const handover = handoverBefore(view, reading, next.taken) ?? ofNext;
  if (handover && handover.why !== 'rebalance') return { why: handover.why, handover };
  return { why: refusalOf(view, reading) ? 'refused' : (handover?.why ?? 'unknown'), handover };
}

/** A transaction that a member committed after it had lost the partition, as the judge has warned. */
export function isUnfenced(view: RunView, { sent, isStale, stored }: Commit): boolean {
  if (sent.api !== 'end-txn' || !isStale || !stored) return false;
  const warning = view.warnings().find(({ code }) => code === 'kafkajs-zombie-not-fenced');
  return sent.messages.some((message) => warning?.messages.includes(message));
}
