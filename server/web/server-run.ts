import type { RunCommand } from '@/lib/contract/socket';
import type { ClockKind, RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { RunResult } from '@/lib/core/judge/types';
import { pauseProblem } from '@/lib/core/scenario/pauses';
import { processesOf } from '@/lib/core/scenario/processes';
import type { Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { Cluster } from '@/server/cluster/cluster';
import { CommandError } from '@/server/run/commands';
import type { RunPool, Slot } from '@/server/run/pool';
import { Run } from '@/server/run/run';
import { clockFor } from '@/server/simulation/planned-run';
import { simulate } from '@/server/simulation/simulate';
import { Refusal } from './api-error';
import { Player, TOO_MANY_EVENTS } from './player';

export interface ServerRunOptions {
  pool: RunPool;
  cluster: Cluster;
  stream: boolean;
  /** The one that the server was asked for. */
  clock?: ClockKind;
  /** A simulated run comes at a pace, and takes live commands. */
  played?: boolean;
  order?: number;
  /** Holds the run to a seat's share of the pool. */
  seat?: string;
  onEvent?(event: RunEvent): void;
  /** Null once it no longer waits. */
  onPlace?(place: number | null): void;
  /** Hears what is being fetched for the run's client. */
  onProgress?(line: string): void;
  /** A folded wait of this length has begun, or with undefined has ended. */
  onWait?(ms: number | undefined): void;
}

/** A run under the server's limits: it waits for its turn, and ends when it has had its share. */
export class ServerRun {
  readonly result: Promise<RunResult>;
  private readonly ending = new AbortController();
  private readonly simulated: boolean;
  private played: boolean;
  private run: Run | Player | undefined;
  private events = 0;

  constructor(
    scenario: Scenario,
    private readonly options: ServerRunOptions,
  ) {
    this.simulated =
      !options.stream && clockFor(options.cluster, options.clock, scenario.client) === 'simulated';
    this.played = options.played ?? false;
    const messages = options.stream ? 0 : scenario.application.messages;
    if (messages > LIMITS.recordedMessages) {
      const limit = LIMITS.recordedMessages.toLocaleString('en');
      throw new Refusal(
        'bad-scenario',
        `application.messages: the server runs at most ${limit}; use acklab run.`,
      );
    }
    const tooSlow =
      !options.stream && pauseProblem(scenario, this.simulated ? LIMITS.pausesMs : LIMITS.durationMs);
    if (tooSlow) throw new Refusal('bad-scenario', `${tooSlow} on the server.`);
    const children = scenario.client === 'kafkajs' ? 0 : processesOf(scenario, options.stream);
    if (children > 0 && options.seat)
      throw new Refusal('forbidden', "A seat runs KafkaJS only. The other clients are the presenter's.");
    const unwatched = this.simulated && !this.played;
    const claim = { messages, stream: options.stream, seat: options.seat, unwatched, children };
    const entered = options.pool.enter(claim, this.ending.signal, (place) => options.onPlace?.(place));
    this.result = entered.then((slot) => this.execute(scenario, slot));
  }

  /** Throws, or rejects, with a CommandError if the command does not suit the run. */
  command(command: RunCommand): Promise<void> | void {
    const stopsBeforeBeginning = command.type === 'stop' && this.events === 0;
    if (command.type === 'cancel' || stopsBeforeBeginning) this.cancel();
    else if (command.type === 'skip') this.skip();
    else if (this.run) return this.run.command(command);
    else if (this.simulated && !this.played)
      throw new CommandError('A run that comes at once takes no live command.');
    else throw new CommandError('The run has not begun yet.');
  }

  cancel(): void {
    this.ending.abort(new Refusal('cancelled', 'The run was cancelled.'));
  }

  /** A stream stops, heals and is judged; a planned run that cannot finish has no verdict. */
  cutShort(reason: string): void {
    if (this.options.stream) void this.command({ type: 'stop' });
    else this.ending.abort(new NotJudgedError(reason));
  }

  private async execute(scenario: Scenario, slot: Slot): Promise<RunResult> {
    const overdue = 'The run has lasted an hour, which is the limit on the server.';
    const timers = [
      setTimeout(() => this.cutShort(overdue), LIMITS.durationMs),
      setTimeout(() => this.ending.abort(new NotJudgedError(overdue)), LIMITS.durationMs + LIMITS.healingMs),
    ];
    const onEvent = (event: RunEvent): void => {
      this.options.onEvent?.(event);
      const tooMany = this.options.stream && event.type === 'unit-begun' && !slot.growTo(event.last);
      if (++this.events === LIMITS.recordedEvents || tooMany)
        queueMicrotask(() => this.cutShort(TOO_MANY_EVENTS));
    };
    try {
      this.options.onPlace?.(null);
      return await this.begin(scenario, onEvent);
    } finally {
      for (const timer of timers) clearTimeout(timer);
      slot.release();
    }
  }

  private begin(scenario: Scenario, onEvent: (event: RunEvent) => void): Promise<RunResult> {
    const { cluster, stream, order, onWait, onProgress } = this.options;
    const { signal } = this.ending;
    if (this.simulated && !this.played)
      return simulate(scenario, { order, signal, onEvent: this.options.onEvent && onEvent });
    this.run = this.simulated
      ? new Player(scenario, { order, signal, onEvent, onWait })
      : new Run(scenario, { cluster, stream, signal, onEvent, onProgress });
    return this.run.result;
  }

  private skip(): void {
    if (!this.simulated) throw new CommandError('A run on the real clock cannot be skipped.');
    this.played = false;
    if (this.run instanceof Player) this.run.skip();
  }
}
