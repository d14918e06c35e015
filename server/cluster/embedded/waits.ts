import type { Clock } from '@/server/runtime/clock';

interface Wait {
  isOver(): boolean;
  end(met: boolean): void;
  reject(reason: Error): void;
}

/** Everything that waits for the cluster's state. Conditions are looked at again after a change, never polled. */
export class Waits {
  private readonly waiting = new Set<Wait>();
  private checkScheduled = false;
  private failure: Error | null = null;
  private announceFailure: (reason: Error) => void = () => undefined;
  readonly failed = new Promise<Error>((resolve) => {
    this.announceFailure = resolve;
  });

  constructor(private readonly clock: Clock) {}

  /** Resolves to false if the time runs out first. */
  until(isOver: () => boolean, timeoutMs?: number): Promise<boolean> {
    if (this.failure) return Promise.reject(this.failure);
    if (isOver()) return Promise.resolve(true);
    return new Promise((resolve, reject) => {
      const end = (met: boolean): void => {
        this.waiting.delete(wait);
        cancel?.();
        resolve(met);
      };
      const wait = { isOver, end, reject };
      const cancel = timeoutMs === undefined ? null : this.clock.after(timeoutMs, () => end(false));
      this.waiting.add(wait);
    });
  }

  changed(): void {
    if (this.checkScheduled || this.waiting.size === 0) return;
    this.checkScheduled = true;
    queueMicrotask(() => {
      this.checkScheduled = false;
      for (const wait of this.waiting) if (wait.isOver()) wait.end(true);
    });
  }

  /** Rejects every wait, now and from now on, with the first reason given. */
  readonly fail = (reason: Error): void => {
    this.failure ??= reason;
    this.announceFailure(reason);
    for (const wait of this.waiting) wait.reject(this.failure);
    this.waiting.clear();
  };
}
