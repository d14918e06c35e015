import { LIMITS } from '@/lib/limits';

export class PoolFullError extends Error {
  override readonly name = 'PoolFullError';
}

export interface PoolLimits {
  runsAtOnce: number;
  messagesAtOnce: number;
  runsWaiting: number;
}

export interface Slot {
  /** A stream claims its messages as it sends them. False once all runs together are past the limit. */
  growTo(messages: number): boolean;
  release(): void;
}

interface Waiter {
  messages: number;
  admit(): void;
  onPlace(place: number): void;
}

/** Limits what runs at once. The others wait, in the order in which they came. */
export class RunPool {
  private readonly waiters: Waiter[] = [];
  private runs = 0;
  private messages = 0;

  constructor(private readonly limits: PoolLimits = LIMITS) {}

  /** Throws a PoolFullError at once if the queue is full. */
  enter(messages: number, signal: AbortSignal, onPlace: (place: number) => void): Promise<Slot> {
    if (this.waiters.length >= this.limits.runsWaiting) {
      throw new PoolFullError(
        `${this.limits.runsWaiting.toLocaleString('en')} runs are waiting, which is the limit.`,
      );
    }
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        this.waiters.splice(this.waiters.indexOf(waiter), 1);
        reject(signal.reason);
        this.admit();
      };
      const admit = (): void => {
        signal.removeEventListener('abort', giveUp);
        resolve(this.occupy(messages));
      };
      const waiter = { messages, admit, onPlace };
      signal.addEventListener('abort', giveUp);
      this.waiters.push(waiter);
      this.admit();
    });
  }

  private admit(): void {
    while (this.waiters[0] && this.hasRoomFor(this.waiters[0].messages)) this.waiters.shift()?.admit();
    for (const [index, waiter] of this.waiters.entries()) waiter.onPlace(index + 1);
  }

  private hasRoomFor(messages: number): boolean {
    return this.runs < this.limits.runsAtOnce && this.messages + messages <= this.limits.messagesAtOnce;
  }

  private occupy(initial: number): Slot {
    let held = initial;
    this.runs++;
    this.messages += held;
    return {
      growTo: (messages) => {
        this.messages += Math.max(0, messages - held);
        held = Math.max(held, messages);
        return this.messages <= this.limits.messagesAtOnce;
      },
      release: () => {
        this.runs--;
        this.messages -= held;
        this.admit();
      },
    };
  }
}
