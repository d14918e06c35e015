export type Cancel = () => void;

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  after(ms: number, action: () => void): Cancel;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, action): Cancel {
    const timer = setTimeout(action, Math.max(0, ms));
    return () => clearTimeout(timer);
  },
};

/** A clock whose timers all end together. */
export class Timers implements Clock {
  private readonly running = new Set<Cancel>();
  private stopped = false;

  constructor(private readonly clock: Clock) {}

  now(): number {
    return this.clock.now();
  }

  after(ms: number, action: () => void): Cancel {
    if (this.stopped) return () => {};
    const cancel = this.clock.after(ms, () => {
      this.running.delete(cancel);
      action();
    });
    this.running.add(cancel);
    return () => {
      this.running.delete(cancel);
      cancel();
    };
  }

  stop(): void {
    this.stopped = true;
    for (const cancel of this.running) cancel();
    this.running.clear();
  }
}
