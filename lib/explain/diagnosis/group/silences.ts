import type { GroupTimes } from '@/lib/core/clients/group';
import type { EventOf, RunEvent } from '@/lib/core/events/types';

/** A stretch in which a member could not show its group that it lives. */
export type Silence =
  | { why: 'frozen'; event: EventOf<'consumer-frozen'> }
  /** `event` is the longest of the bookings that kept it from polling. */
  | { why: 'slow'; event: EventOf<'booking-begun'> | EventOf<'booking-failed'> };

interface Stretch {
  silence: Silence;
  from: number;
  until: number;
}

/** Bookings that follow each other this closely may be those of one poll. */
const LONGEST_GAP_MS = 250;

const lengthOf = (event: RunEvent): number => (event.type === 'booking-begun' ? event.ms : 0);

/** Follows when one member was frozen or busy. */
export class Silences {
  private frozen: Stretch | undefined;
  private busy: Stretch | undefined;
  /** Those that the coordinator has not forgiven since. */
  private readonly suspects = new Set<Stretch>();
  /** The last heartbeat may be an interval old when a silence begins. */
  private readonly allowedMs: number;
  private readonly hasPollInterval: boolean;

  /** Bookings in a pool keep a member from polling only once it shuts down. */
  constructor(
    times: GroupTimes,
    private booksInPool: boolean,
  ) {
    const pollMs = times['max.poll.interval.ms'];
    this.hasPollInterval = pollMs !== undefined;
    this.allowedMs = Math.min(
      times['session.timeout.ms'] - times['heartbeat.interval.ms'],
      (pollMs ?? Number.POSITIVE_INFINITY) - LONGEST_GAP_MS,
    );
  }

  add(event: RunEvent): void {
    if (event.type === 'consumer-frozen') {
      this.frozen = { silence: { why: 'frozen', event }, from: event.t, until: Number.POSITIVE_INFINITY };
      this.suspects.add(this.frozen);
    } else if (event.type === 'consumer-woke' && this.frozen) this.frozen.until = event.t;
    else if (event.type === 'consumer-stopping') this.booksInPool = false;
    else if (event.type === 'booking-begun' || event.type === 'booking-failed') this.work(event);
    // Without a poll interval, a client can send a heartbeat between any two records.
    else if (event.type === 'taken' && !this.hasPollInterval) this.busy = undefined;
  }

  /** The coordinator still knew the member at this time. */
  confirm(time: number): void {
    for (const stretch of this.suspects) if (stretch.until <= time) this.suspects.delete(stretch);
  }

  /** What explains that the group has dropped the member by now. One that is still frozen needs no other reason. */
  blame(now: number): Silence | undefined {
    const long = [...this.suspects].filter(
      ({ from, until }) =>
        until === Number.POSITIVE_INFINITY || Math.min(until, now) - from >= this.allowedMs,
    );
    return (long.findLast(({ silence }) => silence.why === 'frozen') ?? long.at(-1))?.silence;
  }

  private work(event: EventOf<'booking-begun'> | EventOf<'booking-failed'>): void {
    if (this.booksInPool) return;
    const silence: Silence = { why: 'slow', event };
    if (!this.busy || event.t > this.busy.until + LONGEST_GAP_MS)
      this.busy = { silence, from: event.t, until: event.t };
    if (lengthOf(event) >= lengthOf(this.busy.silence.event)) this.busy.silence = silence;
    this.busy.until = Math.max(this.busy.until, event.t + lengthOf(event));
    this.suspects.add(this.busy);
  }
}
