import type { HoldChoice } from '@/lib/contract/socket';
import type { Emit, EventBody } from '@/lib/core/events/types';
import type { FaultAction } from '@/lib/core/faults/catalogue';
import type { RequestKind } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { Clock } from '@/server/runtime/clock';

/** A producer's request, or a consumer's commit. */
export interface Holdable {
  number: number;
  request: RequestKind;
  attempt: number;
  hasAnswer: boolean;
  /** When its client gives up, and when it surely has. */
  timeoutMs: number;
  lateMs: number;
}

export interface HoldOutcome {
  /** The ordinary fault that does the same in a later run. */
  recorded: FaultAction;
  /** What is left of it to do, now that the wait is over. */
  remaining: FaultAction;
}

/** Holds a request at the proxy until the user has chosen its fate. */
export class Breakpoint {
  armed: 'hold' | 'hold-commit' | undefined;
  private held: (Holdable & { choose(choice: HoldChoice): void }) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly emit: Emit,
  ) {}

  get isHolding(): boolean {
    return this.held !== undefined;
  }

  async hold(holdable: Holdable): Promise<HoldOutcome> {
    const { number, request, attempt, timeoutMs, lateMs } = holdable;
    const isCommit = request === 'offset-commit';
    const [held, released]: [EventBody, EventBody] = isCommit
      ? [
          { type: 'commit-held', commit: number, timeoutMs },
          { type: 'commit-released', commit: number },
        ]
      : [
          { type: 'held', request: number, timeoutMs },
          { type: 'released', request: number },
        ];
    const heldAt = this.clock.elapsed();
    this.emit(held);
    // A producer gives up, and healing then lets its request go. A consumer would wait for ever.
    const cancel = isCommit ? this.clock.after(lateMs, () => this.held?.choose('pass')) : undefined;
    const choice = await new Promise<HoldChoice>((choose) => {
      this.held = { ...holdable, choose };
    });
    cancel?.();
    this.held = undefined;
    this.emit(released);

    const heldMs = Math.min(LIMITS.durationMs, Math.round(this.clock.elapsed() - heldAt));
    const target = { request, attempt, holdMs: 0 };
    if (choice === 'crash') {
      const crash = { kind: 'crash-consumer', when: 'before-commit' } as const;
      return { recorded: crash, remaining: crash };
    }
    if (choice === 'lose-request' || choice === 'lose-ack') {
      return {
        recorded: { kind: choice, ...target, holdMs: heldMs },
        remaining: { kind: choice, ...target },
      };
    }
    const ms = choice === 'late' ? Math.max(heldMs, lateMs) : heldMs;
    const delay = { kind: 'delay-request', ...target } as const;
    return { recorded: { ...delay, ms }, remaining: { ...delay, ms: ms - heldMs } };
  }

  /** Gives the reason if the choice cannot be carried out. */
  decide(number: number, choice: HoldChoice): string | undefined {
    if (this.held?.number !== number) return 'That request is not being held.';
    if (choice === 'lose-ack' && !this.held.hasAnswer) return 'With acks=0 there is no ack to lose.';
    if (choice === 'crash' && this.held.request !== 'offset-commit') return 'Only a commit takes a crash.';
    this.held.choose(choice);
    return undefined;
  }

  /** With `sparingCommits`, only as far as it is the producer's. */
  release(sparingCommits: boolean): void {
    if (!sparingCommits || this.armed === 'hold') this.armed = undefined;
    if (!sparingCommits || this.held?.request !== 'offset-commit') this.held?.choose('pass');
  }
}
