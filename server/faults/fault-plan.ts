import type { LiveCommand } from '@/lib/contract/socket';
import { CLIENTS } from '@/lib/core/clients/profile';
import type { EventOf } from '@/lib/core/events/types';
import { FAULT_KINDS, type FaultAction } from '@/lib/core/faults/catalogue';
import { pastCommitTimeoutMs, pastTimeoutMs } from '@/lib/core/faults/durations';
import { hitsConsumer } from '@/lib/core/faults/obstacles';
import type { ClientSettings, Fault } from '@/lib/core/scenario/types';
import type { FaultHooks, Moment } from '@/server/participants/hooks';
import type { Commit, CommitFacts } from '@/server/proxy/commit';
import type { RequestDecision } from '@/server/proxy/decisions';
import type { Exchange } from '@/server/proxy/exchange';
import { strikeOf } from './behaviours';
import { Breakpoint, type Holdable } from './breakpoint';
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

const PLACES: Record<CommitFacts['api'], Occasion['at']> = {
  'offset-commit': ['offsets', 'commit'],
  'txn-offset-commit': ['offsets'],
  'end-txn': ['commit'],
};

/** Decides which fault fires when. Planned faults, live presses and breakpoints all go through here. */
export class FaultPlan implements FaultHooks {
  readonly breakpoint: Breakpoint;
  firings = 0;
  private readonly planned: Planned[];
  private pressed: FaultAction[] = [];
  private hasConsumersAtWork: boolean;

  constructor(
    faults: Fault[],
    private readonly seed: number,
    private readonly context: Disturbances,
    private readonly settings: () => ClientSettings,
  ) {
    this.planned = faults.map((fault) => ({ fault, strike: strikeOf(fault, context), fired: 0 }));
    this.breakpoint = new Breakpoint(context.clock, context.emit);
    this.hasConsumersAtWork = settings().consumer !== undefined;
  }

  /** Counting the presses that still wait. */
  get size(): number {
    return (
      this.planned.length +
      this.pressed.length +
      Number(this.breakpoint.armed !== undefined || this.breakpoint.isHolding)
    );
  }

  /** Whether anything has interfered with the run so far. */
  get hasStruck(): boolean {
    return this.breakpoint.isHolding || this.firings > 0;
  }

  get isDisturbing(): boolean {
    return this.breakpoint.isHolding || this.context.isBusy;
  }

  /** Whether this command still makes sense once the producer is done. */
  takesLate(command: LiveCommand): boolean {
    if (!this.hasConsumersAtWork) return false;
    if (command.type === 'press')
      return FAULT_KINDS.includes(command.fault.kind) && hitsConsumer(command.fault);
    return command.type === 'hold-commit' || command.type === 'decide';
  }

  press(fault: FaultAction | NonNullable<Breakpoint['armed']>): void {
    if (typeof fault === 'string') this.breakpoint.armed = fault;
    else this.pressed.push(fault);
    this.reportArmed();
  }

  /** Takes back the presses that still wait, and lets a held request pass. */
  disarm(sparingConsumers = false): void {
    const before = this.armedKinds.length;
    this.pressed = sparingConsumers ? this.pressed.filter(hitsConsumer) : [];
    this.breakpoint.release(sparingConsumers);
    if (this.armedKinds.length < before) this.reportArmed();
  }

  releaseProducers(): void {
    this.disarm(true);
  }

  releaseConsumers(): void {
    this.hasConsumersAtWork = false;
    this.disarm();
    this.context.endConsumerWaits();
  }

  wait(ms: number, signal?: AbortSignal): Promise<void> {
    return this.context.consumerWait(ms, signal);
  }

  allow(ms: number): void {
    this.context.allow(ms);
  }

  readonly onRequest = (exchange: Exchange): Promise<RequestDecision> | 'forward' => {
    if (this.size === 0) return 'forward';
    const { facts, attempts } = exchange;
    const attemptAt = (index: number): number => attempts[index] ?? 1;
    const messagesOn = (topic: string): number[] => exchange.messagesOn(topic);
    const occasion: Occasion = {
      at: ['request'],
      messages: facts.messages,
      messagesOn,
      attemptAt,
      request: facts,
    };
    const hit = this.hits(occasion).next().value;
    if (hit) return this.strikeRequest(hit, exchange);
    if (!this.holds('hold')) return 'forward';
    const settings = this.settings();
    return this.hold(exchange, occasion, {
      number: facts.request,
      request: facts.api,
      hasAnswer: facts.acks !== 0,
      timeoutMs: settings.producer['request.timeout.ms'],
      lateMs: pastTimeoutMs(settings),
    });
  };

  readonly onCommit = (commit: Commit): Promise<RequestDecision> | 'forward' => {
    const { facts, attempts, messagesOn, isOrphan } = commit.followed;
    if (facts.messages.length === 0 || isOrphan()) return 'forward';
    const attemptAt = (index: number): number => attempts[index] ?? 1;
    const occasion = {
      at: PLACES[facts.api],
      messages: facts.messages,
      messagesOn,
      attemptAt,
      commit: facts.commit,
    };
    const hit = this.hits(occasion).next().value;
    if (hit) return this.strikeRequest(hit, commit);
    if (facts.api === 'end-txn' || !this.holds('hold-commit')) return 'forward';
    const settings = this.settings();
    return this.hold(commit, occasion, {
      number: facts.commit,
      request: 'offset-commit',
      hasAnswer: true,
      timeoutMs: CLIENTS[settings.client].consumer.requestTimeoutMs,
      lateMs: pastCommitTimeoutMs(settings),
    });
  };

  beforeUnit(): Promise<void> {
    return this.context.brokers.idle();
  }

  async at(moment: Moment): ReturnType<FaultHooks['at']> {
    const { messages, messagesOn } = moment;
    const occasion = { at: [moment.name], messages, messagesOn, attemptAt: () => moment.attempt };
    for (const { strike, message } of this.hits(occasion)) {
      const { act } = strike as Strike & { at: Moment['name'] };
      const interruption = await this.guarded(() => act(moment, message));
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

  private fire(planned: Planned, index: number, { messages, request, commit }: Occasion): void {
    planned.fired++;
    this.firings++;
    const where = { messages, ...(request && { request: request.request }), ...(commit && { commit }) };
    this.context.emit({ type: 'fault-fired', fault: index, kind: planned.fault.kind, ...where });
  }

  private holds(what: Breakpoint['armed']): boolean {
    return this.breakpoint.armed === what && !this.breakpoint.isHolding;
  }

  private async hold(
    exchange: Exchange | Commit,
    occasion: Occasion,
    holdable: Omit<Holdable, 'attempt'>,
  ): Promise<RequestDecision> {
    this.breakpoint.armed = undefined;
    this.reportArmed();
    const { recorded, remaining } = await this.breakpoint.hold({
      ...holdable,
      attempt: occasion.attemptAt(0),
    });
    const { message } = this.record(recorded, occasion);
    return this.strikeRequest(
      { fault: remaining, strike: strikeOf(remaining, this.context), message },
      exchange,
    );
  }

  private async strikeRequest(
    { fault, strike, message }: Hit,
    exchange: Exchange | Commit,
  ): Promise<RequestDecision> {
    if ('holdMs' in fault && fault.holdMs > 0) await this.context.delayFor(fault, fault.holdMs);
    // The occasion has matched the strike to the kind of request.
    const { act } = strike as Strike & { at: 'request' };
    return this.guarded(() => act(exchange as Exchange, message));
  }

  /** A fault that could not be carried out must end the run, and not pass for a failed send. */
  private guarded<Result>(act: () => Promise<Result> | Result): Promise<Result> {
    const acting = Promise.resolve(act());
    acting.catch((error: unknown) => this.context.inBackground(Promise.reject(error)));
    return acting;
  }

  private get armedKinds(): EventOf<'armed'>['kinds'] {
    const { armed } = this.breakpoint;
    return [...this.pressed.map(({ kind }) => kind), ...(armed ? [armed] : [])];
  }

  private reportArmed(): void {
    this.context.emit({ type: 'armed', kinds: this.armedKinds });
  }
}
