import TinyQueue from 'tinyqueue';
import type { Cancel, Clock } from '@/server/runtime/clock';

/** Any fixed date will do; records carry it as their timestamp. */
const BEGINS_AT = Date.UTC(2027, 0, 1);

interface Timer {
  dueAt: number;
  /** Of timers that are due together, the one that was set first goes first. */
  place: number;
  action: (() => void) | null;
}

/** Time that stands still while code runs, and jumps to the next timer when it is told to. */
export class VirtualClock implements Clock {
  private readonly timers = new TinyQueue<Timer>([], (a, b) => a.dueAt - b.dueAt || a.place - b.place);
  private time = 0;
  private places = 0;

  now(): number {
    return BEGINS_AT + Math.floor(this.time);
  }

  elapsed(): number {
    return this.time;
  }

  after(ms: number, action: () => void): Cancel {
    return this.at(this.time + Math.max(0, ms), action);
  }

  at(dueAt: number, action: () => void): Cancel {
    const timer: Timer = { dueAt, place: this.places++, action };
    this.timers.push(timer);
    return () => {
      timer.action = null;
    };
  }

  /** All timers are equally late, since real ones keep their order too. */
  ringingLate(lateMs: number): Clock {
    return {
      now: () => this.now(),
      elapsed: () => this.elapsed(),
      after: (ms, action) => this.after(ms + lateMs, action),
    };
  }

  /** Runs the next timer. */
  step(): void {
    for (let timer = this.timers.pop(); timer; timer = this.timers.pop()) {
      if (!timer.action) continue;
      this.time = timer.dueAt;
      timer.action();
      return;
    }
  }
}
