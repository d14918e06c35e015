import { once, setMaxListeners } from 'node:events';
import type { LiveCommand } from '@/lib/contract/socket';
import {
  type EventBody,
  type EventOf,
  isOwnClient,
  type RunEvent,
  type ServiceParts,
} from '@/lib/core/events/types';
import { Judge } from '@/lib/core/judge/judge';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { RunResult } from '@/lib/core/judge/types';
import { LIMITS } from '@/lib/limits';
import type { Identify } from '@/server/cluster/cluster';
import { Disturbances } from '@/server/faults/disturbances';
import { FaultPlan } from '@/server/faults/fault-plan';
import { LiveSettings } from '@/server/participants/live-settings';
import type { JoinRun, Participant, RunContext } from '@/server/participants/participant';
import type { Cancel } from '@/server/runtime/clock';
import { CommandError, carryOut } from './commands';
import { StallGuard } from './stall-guard';

export interface ExecutionOptions
  extends Pick<
    RunContext,
    'runId' | 'scenario' | 'stream' | 'runtime' | 'environment' | 'session' | 'driver'
  > {
  /** In the order in which messages pass through them. */
  participants: JoinRun[];
  identify: Identify;
  service?: ServiceParts;
  onEvent?(event: RunEvent): void;
  signal: AbortSignal;
}

/** One pass of a scenario over an open cluster: send, heal, judge. */
export class Execution {
  private readonly startedAt: number;
  private readonly failing = new AbortController();
  /** Aborts, with the reason, when the run is cancelled, fails or is over. */
  private readonly signal = this.failing.signal;
  private readonly judge: Judge;
  /** A simulated clock stands still while the machine does. */
  private readonly stallGuard: StallGuard | undefined;
  private readonly settings: LiveSettings;
  private readonly disturbances: Disturbances;
  private readonly plan: FaultPlan;
  private readonly participants: Participant[] = [];
  /** By message: how often an application has taken it up. */
  private readonly takenUp = new Map<number, number>();
  private phase: 'sending' | 'stopping' | 'healing' | 'over' = 'sending';

  constructor(private readonly options: ExecutionOptions) {
    const { scenario, environment, stream, session, runtime, service } = options;
    this.startedAt = runtime.clock.elapsed();
    const started: EventOf<'started'> = {
      type: 'started',
      scenario,
      environment,
      stream,
      ...(service && { service }),
      t: 0,
    };
    setMaxListeners(0, this.signal);
    this.judge = new Judge(started);
    this.stallGuard = runtime.kind === 'real' ? new StallGuard(this.judge.faults, this.emit) : undefined;
    this.settings = new LiveSettings(scenario, this.emit);
    this.disturbances = new Disturbances(
      runtime.clock,
      session.control,
      this.participants,
      this.emit,
      this.fail,
    );
    this.plan = new FaultPlan(scenario.faults, scenario.seed, this.disturbances, () => ({
      ...this.settings.current,
      client: scenario.client,
      consumer: scenario.consumer,
    }));
    options.onEvent?.(started);
  }

  async perform(): Promise<RunResult> {
    const { signal } = this;
    const cancelling = this.options.signal;
    // Not AbortSignal.any: Node keeps such a signal alive while it has a listener, and with it the whole run.
    const cancel = (): void => this.fail(cancelling.reason);
    cancelling.addEventListener('abort', cancel);
    try {
      cancelling.throwIfAborted();
      await Promise.race([once(signal, 'abort'), this.join().then(() => this.sendAndHeal())]);
      if (!signal.aborted) this.emit({ type: 'settled' });
      signal.throwIfAborted();
      return this.judge.result();
    } finally {
      cancelling.removeEventListener('abort', cancel);
      await this.tearDown();
    }
  }

  command(command: LiveCommand): void {
    // The consumers work on after the producer, and until they are done they can be hit.
    const isInTime = this.phase === 'sending' || (this.phase === 'healing' && this.plan.takesLate(command));
    if (!isInTime) {
      if (command.type === 'stop') {
        if (this.phase === 'healing') this.plan.disarm();
        return;
      }
      throw new CommandError('The run has stopped sending.');
    }
    const { plan, settings, disturbances } = this;
    const stop = (): void => {
      this.phase = 'stopping';
      for (const participant of this.participants) participant.stop?.();
      plan.disarm();
    };
    const brokerFaults = disturbances.brokers.available;
    const { scenario, environment, service } = this.options;
    const ownClient = isOwnClient(environment) ? { process: service !== undefined } : undefined;
    carryOut(command, { scenario, plan, settings, brokerFaults, ownClient, stop });
  }

  private readonly fail = (error: unknown): void => this.failing.abort(error);

  private readonly emit = (body: EventBody): void => {
    if (this.phase === 'over') return;
    const sinceStartMs = this.options.runtime.clock.elapsed() - this.startedAt;
    const event = { t: Math.round(sinceStartMs * 10) / 10, ...body };
    try {
      this.judge.add(event);
    } catch (error) {
      // Whoever emits might take the error for a failed send. Nobody who watches gets this event, or a later one.
      this.phase = 'over';
      this.fail(error);
      return;
    }
    this.options.onEvent?.(event);
    this.stallGuard?.add(event);
    this.follow(event);
  };

  private follow(event: RunEvent): void {
    if (event.type === 'broker') {
      for (const { proxy } of this.participants)
        this.disturbances.inBackground(proxy.setBrokerDown(event.broker, event.state !== 'running'));
    } else if (event.type === 'request') {
      for (const { attempt, messages } of event.batches) this.limitAttempts(attempt, messages[0]);
    } else if (event.type === 'unit-begun' && event.again) this.countRepeat(event.first);
  }

  private countRepeat(message: number): void {
    const times = (this.takenUp.get(message) ?? 1) + 1;
    this.takenUp.set(message, times);
    this.limitAttempts(times, message);
  }

  private limitAttempts(attempts: number, message: number | undefined): void {
    if (attempts > LIMITS.attemptsPerMessage) this.fail(NotJudgedError.afterAllAttempts(message));
  }

  private async join(): Promise<void> {
    const { session, participants, identify } = this.options;
    const run: RunContext = {
      ...this.options,
      scenarioSoFar: () => this.judge.scenario,
      faults: this.plan,
      settings: this.settings,
      emit: this.emit,
      signal: this.signal,
      logEnd: (partition) => this.judge.logEnd(partition),
      isAnyMissing: () => this.judge.isAnyMissing(),
      timedOut: (timeout, request) => this.stallGuard?.timedOut(timeout, request),
      fail: this.fail,
    };
    void session.lost.then(this.fail);
    session.watch(identify, this.emit);
    for (const join of participants) this.participants.push(await join(run));
    if (this.phase === 'over') await this.tearDown();
    if (this.phase === 'stopping') for (const participant of this.participants) participant.stop?.();
  }

  private async sendAndHeal(): Promise<void> {
    const { session, runtime, scenario } = this.options;
    const { signal } = this;
    signal.throwIfAborted();
    await Promise.all(this.participants.map((participant) => participant.prepare?.()));
    await Promise.all(this.participants.map((participant) => participant.start?.()));
    signal.throwIfAborted();

    // After a clean election, the coordinator writes a marker again that was cut off.
    let mayHang = false;
    let cancelDeadline: Cancel | undefined;
    const renewDeadline = (ms: number = LIMITS.healingMs): void => {
      cancelDeadline?.();
      if (signal.aborted) return;
      cancelDeadline = runtime.clock.after(ms, () => {
        const leftMs = this.disturbances.waitsUntil + LIMITS.healingMs - runtime.clock.elapsed();
        if (leftMs > 0) renewDeadline(leftMs);
        else this.fail(NotJudgedError.afterHealing(mayHang ? this.judge.hangingTransaction() : undefined));
      });
    };
    renewDeadline();
    signal.addEventListener('abort', () => cancelDeadline?.());
    this.phase = 'healing';
    this.emit({ type: 'healing' });
    this.plan.releaseProducers();
    this.disturbances.endDelays();
    for (const participant of this.participants) {
      // Requests that are still on their way meet the cluster as it is, and may yet set off a fault.
      await participant.settle(renewDeadline);
      await this.disturbances.finished();
      await session.heal();
      for (const transactionalId of participant.transactionalIds)
        await session.abortAbandoned(transactionalId);
      mayHang = scenario.topic['unclean.leader.election.enable'];
      await session.settle();
      mayHang = false;
    }
  }

  /** The participants fall silent before their ports are freed, or a late retry could land in another run. */
  private async tearDown(): Promise<void> {
    this.phase = 'over';
    this.fail(new NotJudgedError('The run is over.'));
    this.stallGuard?.close();
    this.plan.releaseConsumers();
    this.disturbances.endDelays();
    for (const participant of this.participants) participant.close();
    await Promise.all(this.participants.map(({ proxy }) => proxy.close()));
  }
}
