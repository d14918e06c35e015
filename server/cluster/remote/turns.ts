const RUNS_AT_ONCE = 4;

interface Waiter {
  places: number;
  admit(): void;
}

/** Admits runs in order of arrival: four at once, or one that needs the cluster to itself. */
export class Turns {
  private free = RUNS_AT_ONCE;
  private readonly queue = new Set<Waiter>();

  /** Gives the function that ends the turn. */
  async take(alone: boolean, signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    const places = alone ? RUNS_AT_ONCE : 1;
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.queue.delete(waiter);
        reject(signal.reason);
        this.admitNext();
      };
      const waiter = {
        places,
        admit(): void {
          signal.removeEventListener('abort', leave);
          resolve();
        },
      };
      signal.addEventListener('abort', leave, { once: true });
      this.queue.add(waiter);
      this.admitNext();
    });
    return () => {
      this.free += places;
      this.admitNext();
    };
  }

  private admitNext(): void {
    for (const waiter of this.queue) {
      if (waiter.places > this.free) return;
      this.queue.delete(waiter);
      this.free -= waiter.places;
      waiter.admit();
    }
  }
}
