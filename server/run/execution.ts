import { setMaxListeners } from 'node:events';
import type { RunCommand } from '@/lib/contract/socket';
import {
  type Environment,
  type EventBody,
  type EventOf,
  isOwnClient,
  type RunEvent,
} from '@/lib/events/types';
import { Judge } from '@/lib/judge/judge';
import type { RunResult } from '@/lib/judge/types';
import { LIMITS } from '@/lib/limits';
import type { Scenario } from '@/lib/scenario/types';
import { identifyTransfer } from '@/server/actors/transfer';
import type { ClusterSession } from '@/server/cluster/cluster';
import { FaultPlan } from '@/server/faults/fault-plan';
import { carryOut } from './commands';
import { type ConsumerSide, mayBeFrugal, startConsumerSide } from './consumer-side';
import { Disturbances } from './disturbances';
import { CommandError, NotJudgedError } from './errors';
import { LiveSettings } from './live-settings';
import type { ProducerSide, StartProducerSide } from './producer-side';
import { StallGuard } from './stall-guard';

export interface ExecutionOptions {
  runId: string;
  scenario: Scenario;
  stream: boolean;
  environment: Environment;
  session: ClusterSession;
  startProducerSide: StartProducerSide;
  onEvent?(event: RunEvent): void;
  signal: AbortSignal;
}

/** One pass of a scenario over an open cluster: send, heal, judge. */
export class Execution {
  private readonly startedAt = performance.now();
  private readonly failing = new AbortController();
  private readonly judge: Judge;
  private readonly stallGuard: StallGuard;
  private readonly settings: LiveSettings;
  private readonly disturbances: Disturbances;
  private readonly plan: FaultPlan;
  private readonly inputEnds: number[];
  private readonly goes = new Map<number, number>();
  private producer: ProducerSide | undefined;
  private consumer: ConsumerSide | undefined;
  private phase: 'sending' | 'stopping' | 'healing' | 'over' = 'sending';

  constructor(private readonly options: ExecutionOptions) {
    const { scenario, environment, stream, session } = options;
    const started: EventOf<'started'> = { type: 'started', scenario, environment, stream, t: 0 };
    setMaxListeners(0, this.failing.signal);
    this.judge = new Judge(started);
    this.stallGuard = new StallGuard(this.emit);
    this.settings = new LiveSettings(scenario, this.emit);
    this.inputEnds = Array(scenario.topic.partitions).fill(0);
    this.disturbances = new Disturbances({
      control: session.control,
      setCutOff: async (cutOff) => this.producer?.proxy.setCutOff(cutOff),
      crashProducer: (producer) => this.producer?.application.crash(producer),
      emit: this.emit,
      fail: this.fail,
    });
    this.plan = new FaultPlan(
      scenario.faults,
      scenario.seed,
      this.disturbances,
      () => this.settings.current.producer,
    );
    options.onEvent?.(started);
  }

  async perform(): Promise<RunResult> {
    const { signal } = this.options;
    const failed = new Promise<never>((_, reject) =>
      this.failing.signal.addEventListener('abort', () => reject(this.failing.signal.reason)),
    );
    const cancel = (): void => this.fail(signal.reason);
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();
    try {
      await Promise.race([failed, this.wire().then(() => Promise.race([failed, this.sendAndHeal()]))]);
      this.emit({ type: 'settled' });
      return this.judge.result();
    } finally {
      signal.removeEventListener('abort', cancel);
      await this.tearDown();
    }
  }

  command(command: Exclude<RunCommand, { type: 'cancel' }>): void {
    if (this.phase !== 'sending') {
      if (command.type === 'stop') return;
      throw new CommandError('The run has stopped sending.');
    }
    const { plan, settings, disturbances } = this;
    const stop = (): void => {
      this.phase = 'stopping';
      this.producer?.application.stop();
      plan.disarm();
    };
    const brokerFaults = disturbances.brokers.available;
    const { scenario, environment } = this.options;
    carryOut(command, {
      scenario,
      plan,
      settings,
      brokerFaults,
      ownClient: isOwnClient(environment),
      stop,
    });
  }

  private readonly fail = (error: unknown): void => this.failing.abort(error);

  private readonly emit = (body: EventBody): void => {
    if (this.phase === 'over') return;
    const event = { t: Math.round((performance.now() - this.startedAt) * 10) / 10, ...body };
    this.judge.add(event);
    this.options.onEvent?.(event);
    this.stallGuard.add(event);
    this.follow(event);
  };

  private follow(event: RunEvent): void {
    if (event.type === 'broker') {
      for (const side of [this.producer, this.consumer]) {
        if (side)
          this.disturbances.inBackground(side.proxy.setBrokerDown(event.broker, event.state !== 'running'));
      }
    } else if (event.type === 'request') {
      for (const { attempt, messages } of event.batches) this.limitAttempts(attempt, messages[0]);
    } else if (event.type === 'unit-begun' && event.again) this.countGo(event.first);
    else if (event.type === 'consumer-crashed' && event.message > 0) this.countGo(event.message);
    else if ('topic' in event && event.topic === 'input') {
      if (event.type === 'batch') this.inputEnds[event.partition] = event.offset + event.messages.length;
      if (event.type === 'marker') this.inputEnds[event.partition] = event.offset + 1;
      if (event.type === 'truncated') this.inputEnds[event.partition] = event.offset;
    }
  }

  private countGo(message: number): void {
    const goes = (this.goes.get(message) ?? 1) + 1;
    this.goes.set(message, goes);
    this.limitAttempts(goes, message);
  }

  private limitAttempts(attempts: number, message: number | undefined): void {
    if (attempts <= LIMITS.attemptsPerMessage) return;
    const limit = LIMITS.attemptsPerMessage.toLocaleString('en');
    this.fail(
      new NotJudgedError(`Message ${message} was not through after ${limit} attempts, which is the limit.`),
    );
  }

  private async wire(): Promise<void> {
    const { runId, scenario, session, stream, environment } = this.options;
    const { plan, settings, stallGuard, emit } = this;
    const messages = stream ? LIMITS.recordedMessages : scenario.application.messages;
    const shared = { runId, session, emit, signal: this.failing.signal, fail: this.fail };
    void session.lost.then(this.fail);
    session.watch(identifyTransfer, emit);
    this.producer = await this.options.startProducerSide({
      ...shared,
      scenario,
      messages,
      plan,
      settings,
      stallGuard,
    });
    if (scenario.consumer) {
      const frugal = !stream && mayBeFrugal(scenario, environment.cluster);
      this.consumer = await startConsumerSide({
        ...shared,
        settings: scenario.consumer,
        frugal,
        hooks: plan,
      });
    }
    if (this.phase === 'over') await this.tearDown();
    if (this.phase === 'stopping') this.producer.application.stop();
  }

  private async sendAndHeal(): Promise<void> {
    const { producer, consumer } = this;
    if (!producer || this.phase === 'over') return;
    const consumesLive = this.options.scenario.consumer?.start === 'live';
    if (consumesLive) consumer?.application.run().catch(this.fail);
    await producer.application.sendAll();
    this.failing.signal.throwIfAborted();

    const tooLong = new NotJudgedError(
      `The run had not settled after ${LIMITS.healingMs / 1000} s of healing.`,
    );
    const deadline = setTimeout(this.fail, LIMITS.healingMs, tooLong);
    this.failing.signal.addEventListener('abort', () => clearTimeout(deadline));
    await this.healProducerSide(producer);
    if (!consumer) return;
    if (!consumesLive) consumer.application.run().catch(this.fail);
    await this.awaitConsumer(consumer, deadline);
  }

  private async healProducerSide({
    application,
    proxy,
    transactionalIds,
    conclude,
  }: ProducerSide): Promise<void> {
    const { session } = this.options;
    this.phase = 'healing';
    this.emit({ type: 'healing' });
    this.plan.disarm();
    const closed = application.close();
    this.disturbances.endDelays();
    await closed;
    // Requests that are still on their way meet the cluster as it is, and may yet set off a fault.
    await proxy.drain();
    conclude?.();
    await this.disturbances.finished();
    await session.heal();
    for (const transactionalId of transactionalIds) await session.abortAbandoned(transactionalId);
    await session.settle();
  }

  /** A consumer that still moves is not stuck, however long the log is, so each step renews the deadline. */
  private async awaitConsumer(consumer: ConsumerSide, deadline: NodeJS.Timeout): Promise<void> {
    const { session, scenario } = this.options;
    await consumer.application.reach(this.inputEnds, this.failing.signal, () => deadline.refresh());
    await consumer.application.close();
    await consumer.proxy.drain();
    if (scenario.consumer?.commit === 'transaction') await session.abortAbandoned(consumer.transactionalId);
    await session.settle();
  }

  /** The actors fall silent before their ports are freed, or a late retry could land in another run. */
  private async tearDown(): Promise<void> {
    this.phase = 'over';
    this.fail(new NotJudgedError('The run is over.'));
    this.stallGuard.close();
    this.plan.disarm();
    this.disturbances.endDelays();
    const sides = [this.producer, this.consumer];
    for (const side of sides) side?.application.kill();
    await Promise.all(sides.map((side) => side?.proxy.close()));
  }
}
