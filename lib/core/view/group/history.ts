import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { Stake } from './stakes';

/** Something out of the ordinary that befell a member. */
export interface Incident {
  index: number;
  event: RunEvent;
  /** 0 for a reading of a service's ledger, which does not say who booked. */
  member: number;
  /** How often it happened in a row. Only the first time has an incident. */
  times: number;
  /** Of a crash: what was at stake just before it. */
  stake?: Stake;
}

/** A member's daily work, as the indexes of its events. `bookings` holds the other two kinds of booking too; of a service, it holds the deliveries. */
export type Routine = Record<'bookings' | 'bookedAgain' | 'ignored' | 'commits', number[]>;

/** What each member did and suffered, kept so that a picture can find any stretch of a long run at once. */
export class History {
  readonly incidents: Incident[] = [];
  /** The index of the last assignment before the first record was taken. How the group got there is of no interest. */
  formedAt = 0;
  private readonly routines = new Map<number, Routine>();
  /** By member: the incident that the next of its kind would only repeat. */
  private readonly going = new Map<number, { kind: string; incident: Incident }>();

  routineOf(member: number): Routine {
    return getOrAdd(this.routines, member, () => ({
      bookings: [],
      bookedAgain: [],
      ignored: [],
      commits: [],
    }));
  }

  noteTaken(): void {
    this.formedAt ||= this.incidents.findLast(({ event }) => event.type === 'member-assigned')?.index ?? 0;
  }

  addBooking(event: EventOf<'booked'>, index: number, member: number, isExtra: boolean): void {
    const routine = this.routineOf(member);
    const kind = event.ignored ? 'ignored' : isExtra && 'bookedAgain';
    routine.bookings.push(index);
    if (!kind) return void this.going.delete(member);
    routine[kind].push(index);
    this.add({ index, event, member }, kind);
  }

  /** Incidents of one `kind` in a row count as one. */
  add(happened: Omit<Incident, 'times'>, kind?: string): void {
    const going = this.going.get(happened.member);
    if (kind && going?.kind === kind) return void going.incident.times++;
    const incident = { ...happened, times: 1 };
    this.incidents.push(incident);
    if (kind) this.going.set(happened.member, { kind, incident });
    else this.going.delete(happened.member);
  }
}
