import type { RunCommand } from '@/lib/contract/socket';
import type { ClockKind, RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { RunResult } from '@/lib/core/judge/types';
import { pauseProblem } from '@/lib/core/scenario/pauses';
import type { Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { Cluster } from '@/server/cluster/cluster';
import { CommandError } from '@/server/run/commands';
import type { RunPool, Slot } from '@/server/run/pool';
import { Run } from '@/server/run/run';
import { clockFor } from '@/server/simulation/planned-run';
import { simulate } from '@/server/simulation/simulate';
import { Refusal } from './api-error';

export interface ServerRunOptions {
  pool: RunPool;
  cluster: Cluster;
  stream: boolean;
  /** The one that the server was asked for. */
  clock?: ClockKind;
  played?: boolean;
  order?: number;
  /** Holds the run to a seat's share of the pool. */
  seat?: string;
  onEvent?(event: RunEvent): void;
  /** Null once it no longer waits. */
  onPlace?(place: number | null): void;
}

/** A run under the server's limits: it waits for its turn, and ends when it has had its share. */
export class ServerRun {
  readonly result: Promise<RunResult>;
  private readonly ending = new AbortController();
  private run: Run | undefined;
  private events = 0;

  constructor(
    scenario: Scenario,
    private readonly options: ServerRunOptions,
  ) {
    const messages = options.stream ? 0 : scenario.application.messages;
    if (messages > LIMITS.recordedMessages) {
      const limit = LIMITS.recordedMessages.toLocaleString('en');
      throw new Refusal(
        'bad-scenario',
        `application.messages: the server runs at most ${limit}; use acklab run.`,
      );
    }
    const tooSlow = !options.stream && pauseProblem(scenario, LIMITS.durationMs);
    if (tooSlow) throw new Refusal('bad-scenario', `${tooSlow} on the server.`);
    const claim = { messages, stream: options.stream, seat: options.seat };
    const entered = options.pool.enter(claim, this.ending.signal, (place) => options.onPlace?.(place));
    this.result = entered.then((slot) => this.execute(scenario, slot));
  }

  command(command: RunCommand): void {
    const stopsBeforeBeginning = command.type === 'stop' && this.events === 0;
    if (command.type === 'cancel' || stopsBeforeBeginning) this.cancel();
    else if (command.type === 'skip') throw new CommandError('A run on the real clock cannot be skipped.');
    else if (this.run) this.run.command(command);
    else throw new CommandError('The run has not begun yet.');
  }

  cancel(): void {
    this.ending.abort(new Refusal('cancelled', 'The run was cancelled.'));
  }

  /** A stream stops, heals and is judged; a planned run that cannot finish has no verdict. */
  cutShort(reason: string): void {
    if (this.options.stream) this.command({ type: 'stop' });
    else this.ending.abort(new NotJudgedError(reason));
  }

  private async execute(scenario: Scenario, slot: Slot): Promise<RunResult> {
    const { cluster, stream, clock, played, order } = this.options;
    const overdue = 'The run has lasted an hour, which is the limit on the server.';
    const timers = [
      setTimeout(() => this.cutShort(overdue), LIMITS.durationMs),
      setTimeout(() => this.ending.abort(new NotJudgedError(overdue)), LIMITS.durationMs + LIMITS.healingMs),
    ];
    const onEvent = (event: RunEvent): void => {
      this.options.onEvent?.(event);
      const tooMany = stream && event.type === 'unit-begun' && !slot.growTo(event.last);
      if (++this.events === LIMITS.recordedEvents || tooMany) {
        queueMicrotask(() =>
          this.cutShort(`The run has made ${LIMITS.recordedEvents.toLocaleString('en')} events, the limit.`),
        );
      }
    };
    try {
      this.options.onPlace?.(null);
      if (!stream && !played && clockFor(cluster, clock) === 'simulated')
        return await simulate(scenario, { order, onEvent, signal: this.ending.signal });
      this.run = new Run(scenario, { cluster, stream, onEvent, signal: this.ending.signal });
      return await this.run.result;
    } finally {
      for (const timer of timers) clearTimeout(timer);
      slot.release();
    }
  }
}
