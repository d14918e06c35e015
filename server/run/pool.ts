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

export interface Claim {
  messages: number;
  stream: boolean;
  /** The processes that its client needs. */
  children?: number;
  /** The seat in a room that asks. Without one it is the presenter, or the server's only user. */
  seat?: string;
  /** A simulation that nobody watches, such as a cell of the matrix. */
  unwatched?: boolean;
}

interface Waiter extends Claim {
  admit(): void;
  onPlace(place: number): void;
}

/** Seats leave this share of each limit to the presenter. */
const PRESENTER_SHARE = 0.1;

/** Of all seats together. Simulations share few threads, and a run that somebody watches queues behind these. */
const UNWATCHED_AT_ONCE = 12;

function leftToSeats({ runsAtOnce, messagesAtOnce, runsWaiting }: PoolLimits): PoolLimits {
  const rest = (limit: number): number => limit - Math.floor(limit * PRESENTER_SHARE);
  return {
    runsAtOnce: rest(runsAtOnce),
    messagesAtOnce: rest(messagesAtOnce),
    runsWaiting: rest(runsWaiting),
  };
}

/** Limits what runs at once. Of those that wait, the presenter's go first, then one of each seat in turn. */
export class RunPool {
  /** The seat that was served last stands last. */
  private readonly queues = new Map<string | undefined, Waiter[]>();
  private readonly running = new Set<Claim>();
  private readonly seatLimits: PoolLimits;
  private messages = 0;
  private unwatchedOfSeats = 0;

  constructor(private readonly limits: PoolLimits = LIMITS) {
    this.seatLimits = leftToSeats(limits);
  }

  /** Throws a PoolFullError at once if the queue is full. */
  enter(claim: Claim, signal: AbortSignal, onPlace: (place: number) => void): Promise<Slot> {
    const queue = this.queues.get(claim.seat) ?? [];
    const alike = queue.filter(({ unwatched }) => unwatched === claim.unwatched);
    if (claim.seat && alike.length >= LIMITS.seatRunsWaiting) {
      throw new PoolFullError(`This seat has ${LIMITS.seatRunsWaiting} runs waiting, which is the limit.`);
    }
    const { runsWaiting } = this.limitsFor(claim);
    if (this.inTurn().length >= runsWaiting) {
      throw new PoolFullError(`${runsWaiting.toLocaleString('en')} runs are waiting, which is the limit.`);
    }
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        this.dequeue(waiter);
        reject(signal.reason);
        this.admit();
      };
      const admit = (): void => {
        signal.removeEventListener('abort', giveUp);
        resolve(this.occupy({ ...claim }));
      };
      const waiter = { ...claim, admit, onPlace };
      signal.addEventListener('abort', giveUp);
      this.queues.set(claim.seat, [...queue, waiter]);
      this.admit();
    });
  }

  private limitsFor({ seat }: Claim): PoolLimits {
    return seat ? this.seatLimits : this.limits;
  }

  private inTurn(): Waiter[] {
    const rounds = [...this.queues.values()].flatMap((queue) =>
      queue.map((waiter, round) => ({ waiter, round: waiter.seat ? round : -1 })),
    );
    return rounds.sort((a, b) => a.round - b.round).map(({ waiter }) => waiter);
  }

  private dequeue(waiter: Waiter): void {
    const rest = this.queues.get(waiter.seat)?.filter((other) => other !== waiter) ?? [];
    this.queues.delete(waiter.seat);
    if (rest.length > 0) this.queues.set(waiter.seat, rest);
  }

  private admit(): void {
    for (;;) {
      const next = this.inTurn().find((waiter) => this.seatHasRoomFor(waiter) && this.hasChildrenFor(waiter));
      if (!next || !this.hasRoomFor(next)) break;
      this.dequeue(next);
      next.admit();
    }
    for (const [index, waiter] of this.inTurn().entries()) waiter.onPlace(index + 1);
  }

  private seatHasRoomFor({ seat, stream, unwatched }: Claim): boolean {
    if (!seat) return true;
    if (unwatched && this.unwatchedOfSeats >= UNWATCHED_AT_ONCE) return false;
    const own = [...this.running].filter((other) => other.seat === seat && other.stream === stream);
    return own.length < (stream ? LIMITS.seatStreams : LIMITS.seatRuns);
  }

  /** A run that waits for children keeps no other run waiting. */
  private hasChildrenFor({ children }: Claim): boolean {
    if (!children) return true;
    const taken = [...this.running].reduce((sum, other) => sum + (other.children ?? 0), 0);
    return taken === 0 || taken + children <= LIMITS.childrenAtOnce;
  }

  private hasRoomFor(claim: Claim): boolean {
    const { runsAtOnce, messagesAtOnce } = this.limitsFor(claim);
    return this.running.size < runsAtOnce && this.messages + claim.messages <= messagesAtOnce;
  }

  private occupy(held: Claim): Slot {
    const unwatched = held.seat && held.unwatched ? 1 : 0;
    this.running.add(held);
    this.unwatchedOfSeats += unwatched;
    this.messages += held.messages;
    return {
      growTo: (messages) => {
        this.messages += Math.max(0, messages - held.messages);
        held.messages = Math.max(held.messages, messages);
        return this.messages <= this.limitsFor(held).messagesAtOnce;
      },
      release: () => {
        this.running.delete(held);
        this.unwatchedOfSeats -= unwatched;
        this.messages -= held.messages;
        this.admit();
      },
    };
  }
}
