import type { Cancel, Clock } from '@/server/runtime/clock';

/** A clock whose timers all end together. */
export class Timers implements Clock {
  private readonly running = new Set<Cancel>();
  private stopped = false;

  constructor(private readonly clock: Clock) {}

  now(): number {
    return this.clock.now();
  }

  elapsed(): number {
    return this.clock.elapsed();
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
