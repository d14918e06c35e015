import type { HoldChoice } from '@/lib/contract/socket';
import type { Emit } from '@/lib/core/events/types';
import type { FaultAction } from '@/lib/core/faults/catalogue';
import { pastTimeoutMs } from '@/lib/core/faults/durations';
import type { ClientSettings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { Exchange } from '@/server/proxy/exchange';
import type { Clock } from '@/server/runtime/clock';

export interface HoldOutcome {
  /** The ordinary fault that does the same in a later run. */
  recorded: FaultAction;
  /** What is left of it to do, now that the wait is over. */
  remaining: FaultAction;
}

/** Holds a request at the proxy until the user has chosen its fate. */
export class Breakpoint {
  armed = false;
  private held: { exchange: Exchange; choose(choice: HoldChoice): void } | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly emit: Emit,
  ) {}

  get isHolding(): boolean {
    return this.held !== undefined;
  }

  async hold(exchange: Exchange, settings: ClientSettings): Promise<HoldOutcome> {
    const { request, api } = exchange.facts;
    const timeoutMs = settings.producer['request.timeout.ms'];
    const heldAt = this.clock.elapsed();
    this.emit({ type: 'held', request, timeoutMs });
    const choice = await new Promise<HoldChoice>((choose) => {
      this.held = { exchange, choose };
    });
    this.held = undefined;
    this.emit({ type: 'released', request });

    const heldMs = Math.min(LIMITS.durationMs, Math.round(this.clock.elapsed() - heldAt));
    const target = { request: api, attempt: exchange.attempts[0] ?? 1, holdMs: 0 };
    if (choice === 'lose-request' || choice === 'lose-ack') {
      return {
        recorded: { kind: choice, ...target, holdMs: heldMs },
        remaining: { kind: choice, ...target },
      };
    }
    const lateMs = pastTimeoutMs(settings);
    const ms = choice === 'late' ? Math.max(heldMs, lateMs) : heldMs;
    const delay = { kind: 'delay-request', ...target } as const;
    return { recorded: { ...delay, ms }, remaining: { ...delay, ms: ms - heldMs } };
  }

  /** Gives the reason if the choice cannot be carried out. */
  decide(request: number, choice: HoldChoice): string | undefined {
    if (this.held?.exchange.facts.request !== request) return 'That request is not being held.';
    if (choice === 'lose-ack' && this.held.exchange.facts.acks === 0)
      return 'With acks=0 there is no ack to lose.';
    this.held.choose(choice);
    return undefined;
  }

  release(): void {
    this.armed = false;
    this.held?.choose('pass');
  }
}
