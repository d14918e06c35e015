import type { RunEvent } from '@/lib/core/events/types';
import { FOLDED_MS, isLongWait } from '@/lib/core/view/pace';

/** Moves through the events of a simulated run as real time passes. `now` is always on the real clock. */
export class Playhead {
  private ahead: RunEvent[] = [];
  private next = 0;
  /** It stood at the run's time `t` when the real clock read `at`. */
  private anchor = { t: 0, at: Number.NEGATIVE_INFINITY };
  /** A person is deciding against the client's time-out, so no wait is folded. */
  private holding = false;

  /** When the next event is due; undefined if none is known. */
  get dueAt(): number | undefined {
    return this.next < this.ahead.length ? this.anchor.at + this.shownGapMs() : undefined;
  }

  /** The length of the wait that it is in, if that is a folded one. */
  get foldedWaitMs(): number | undefined {
    const gapMs = this.gapMs() ?? 0;
    return isLongWait(gapMs) && !this.holding ? gapMs : undefined;
  }

  add(event: RunEvent, now: number): void {
    const starved = this.ahead.push(event) === this.next + 1;
    // Time spent waiting for the simulation is not made up for in a rush, and a fold still gets to show its label.
    if (starved) this.anchor.at = Math.max(this.anchor.at, this.foldedWaitMs ? now : now - this.shownGapMs());
  }

  /** Passes the next event, if it is due. */
  take(now: number): RunEvent | undefined {
    const { dueAt } = this;
    const event = this.ahead[this.next];
    if (!event || dueAt === undefined || dueAt > now) return undefined;
    this.next++;
    this.anchor = { t: Math.max(event.t, this.anchor.t), at: dueAt };
    if (event.type === 'held' || event.type === 'commit-held') this.holding = true;
    if (event.type === 'released' || event.type === 'commit-released') this.holding = false;
    return event;
  }

  /** Forgets the events ahead, and gives the run's time at which it stands. */
  cut(now: number): number {
    const { t, at } = this.anchor;
    const gapMs = this.gapMs() ?? (this.holding ? Number.POSITIVE_INFINITY : 0);
    const speed = this.foldedWaitMs ? gapMs / FOLDED_MS : 1;
    this.anchor = { t: t + Math.max(0, Math.min(gapMs, (now - at) * speed)), at: now };
    this.ahead = [];
    this.next = 0;
    return this.anchor.t;
  }

  private gapMs(): number | undefined {
    const event = this.ahead[this.next];
    return event && Math.max(0, event.t - this.anchor.t);
  }

  private shownGapMs(): number {
    return this.foldedWaitMs ? FOLDED_MS : (this.gapMs() ?? 0);
  }
}
