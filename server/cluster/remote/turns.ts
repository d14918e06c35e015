import { EventEmitter, once } from 'node:events';

const RUNS_AT_ONCE = 4;

/** Admits runs in order of arrival: four at once, or one that needs the cluster to itself. */
export class Turns {
  private free = RUNS_AT_ONCE;
  private readonly queue: symbol[] = [];
  private readonly changes = new EventEmitter().setMaxListeners(0);

  /** Gives the function that ends the turn. */
  async take(alone: boolean, signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    const places = alone ? RUNS_AT_ONCE : 1;
    const ticket = Symbol();
    this.queue.push(ticket);
    try {
      while (this.queue[0] !== ticket || places > this.free)
        await once(this.changes, 'change', { signal }).catch(() => signal.throwIfAborted());
      this.free -= places;
    } finally {
      this.queue.splice(this.queue.indexOf(ticket), 1);
      this.changes.emit('change');
    }
    return () => {
      this.free += places;
      this.changes.emit('change');
    };
  }
}
