import type { FaultAction } from '@/lib/core/faults/catalogue';
import type { ClientSettings, Fault } from '@/lib/core/scenario/types';
import type { FaultHooks, Moment } from '@/server/participants/hooks';
import type { RequestDecision } from '@/server/proxy/decisions';
import type { Exchange } from '@/server/proxy/exchange';
import { strikeOf } from './behaviours';
import { Breakpoint } from './breakpoint';
import type { Disturbances } from './disturbances';
import type { Strike } from './fault';
import { messageHit, type Occasion, suits } from './occasion';

interface Planned {
  fault: Fault;
  strike: Strike;
  fired: number;
}

interface Hit {
  fault: FaultAction;
  strike: Strike;
  message: number;
}

/** Decides which fault fires when. Planned faults, live presses and breakpoints all go through here. */
export class FaultPlan implements FaultHooks {
  readonly breakpoint: Breakpoint;
  private readonly planned: Planned[];
  private readonly pressed: FaultAction[] = [];

  constructor(
    faults: Fault[],
    private readonly seed: number,
    private readonly context: Disturbances,
    private readonly settings: () => ClientSettings,
  ) {
    this.planned = faults.map((fault) => ({ fault, strike: strikeOf(fault, context), fired: 0 }));
    this.breakpoint = new Breakpoint(context.clock, context.emit);
  }

  /** Counting the presses that still wait. */
  get size(): number {
    return (
      this.planned.length + this.pressed.length + Number(this.breakpoint.armed || this.breakpoint.isHolding)
    );
  }

  /** Whether anything has interfered with the run so far. */
  get hasStruck(): boolean {
    return this.breakpoint.isHolding || this.planned.some(({ fired }) => fired > 0);
  }

  press(fault: FaultAction | 'hold'): void {
    if (fault === 'hold') this.breakpoint.armed = true;
    else this.pressed.push(fault);
    this.reportArmed();
  }

  /** Takes back the presses that still wait, and lets a held request pass. */
  disarm(): void {
    const wasArmed = this.pressed.splice(0).length > 0 || this.breakpoint.armed;
    this.breakpoint.release();
    if (wasArmed) this.reportArmed();
  }

  readonly onRequest = (exchange: Exchange): Promise<RequestDecision> | 'forward' => {
    const { facts, attempts } = exchange;
    const attemptAt = (index: number): number => attempts[index] ?? 1;
    const occasion: Occasion = { at: 'request', messages: facts.messages, attemptAt, request: facts };
    const hit = this.hits(occasion).next().value;
    if (hit) return this.strikeRequest(hit, exchange);
    return this.breakpoint.armed && !this.breakpoint.isHolding ? this.hold(exchange, occasion) : 'forward';
  };

  beforeUnit(): Promise<void> {
    return this.context.brokers.idle();
  }

  async at(moment: Moment): ReturnType<FaultHooks['at']> {
    const occasion = { at: moment.name, messages: moment.messages, attemptAt: () => moment.attempt };
    for (const { strike, message } of this.hits(occasion)) {
      const interruption =
        strike.at === 'request' ? undefined : await this.guarded(() => strike.act(moment, message));
      if (interruption) return { interruption, message };
    }
    return undefined;
  }

  /** The faults that fire here, in the order of the list. One that is not asked for keeps its count. */
  private *hits(occasion: Occasion): Generator<Hit, undefined> {
    for (const [index, planned] of this.planned.entries()) {
      const { fault, strike, fired } = planned;
      if (fired >= (fault.times ?? Number.POSITIVE_INFINITY) || !suits(fault, strike, occasion)) continue;
      const message = messageHit(fault, index, this.seed, occasion);
      if (message === undefined) continue;
      this.fire(planned, index, occasion);
      yield { fault, strike, message };
    }
    const pressed = this.takePress(occasion);
    if (pressed) yield this.record(pressed, occasion);
  }

  /** A fault that cannot name an attempt waits for a first one, or a later run would hit another request. */
  private takePress(occasion: Occasion): FaultAction | undefined {
    const attempt = occasion.attemptAt(0);
    const index = this.pressed.findIndex(
      (fault) =>
        suits(fault, strikeOf(fault, this.context), occasion) && ('attempt' in fault || attempt === 1),
    );
    const [fault] = index < 0 ? [] : this.pressed.splice(index, 1);
    if (fault) this.reportArmed();
    return fault && 'attempt' in fault ? { ...fault, attempt } : fault;
  }

  private record(action: FaultAction, occasion: Occasion): Hit {
    const message = occasion.messages[0] ?? 0;
    const fault = { ...action, message, times: 1 };
    const planned = { fault, strike: strikeOf(fault, this.context), fired: 0 };
    this.context.emit({ type: 'fault-recorded', fault });
    this.fire(planned, this.planned.push(planned) - 1, occasion);
    return { fault, strike: planned.strike, message };
  }

  private fire(planned: Planned, index: number, { messages, request }: Occasion): void {
    planned.fired++;
    const where = { messages, ...(request && { request: request.request }) };
    this.context.emit({ type: 'fault-fired', fault: index, kind: planned.fault.kind, ...where });
  }

  private async hold(exchange: Exchange, occasion: Occasion): Promise<RequestDecision> {
    this.breakpoint.armed = false;
    this.reportArmed();
    const { recorded, remaining } = await this.breakpoint.hold(exchange, this.settings());
    const { message } = this.record(recorded, occasion);
    return this.strikeRequest(
      { fault: remaining, strike: strikeOf(remaining, this.context), message },
      exchange,
    );
  }

  private async strikeRequest({ fault, strike, message }: Hit, exchange: Exchange): Promise<RequestDecision> {
    if ('holdMs' in fault && fault.holdMs > 0) await this.context.delay(fault.holdMs);
    return strike.at === 'request' ? this.guarded(() => strike.act(exchange, message)) : 'forward';
  }

  /** A fault that could not be carried out must end the run, and not pass for a failed send. */
  private guarded<Result>(act: () => Promise<Result> | Result): Promise<Result> {
    const acting = Promise.resolve(act());
    acting.catch((error: unknown) => this.context.inBackground(Promise.reject(error)));
    return acting;
  }

  private reportArmed(): void {
    const kinds = this.pressed.map(({ kind }) => kind);
    this.context.emit({ type: 'armed', kinds: this.breakpoint.armed ? [...kinds, 'hold'] : kinds });
  }
}
