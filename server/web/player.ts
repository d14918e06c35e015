import { isDeepStrictEqual } from 'node:util';
import type { LiveCommand } from '@/lib/contract/socket';
import type { RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { CommandError } from '@/server/run/commands';
import type { TimedCommand } from '@/server/simulation/job';
import { simulate } from '@/server/simulation/simulate';
import { Playhead } from './playhead';

/** Events go to browsers in batches anyway. */
const LEAST_TICK_MS = 10;
/** An event's `t` is rounded to this, so a command comes that much after the playhead. */
const RESOLUTION_MS = 0.1;

export const TOO_MANY_EVENTS = `The run has made ${LIMITS.recordedEvents.toLocaleString('en')} events, the limit.`;

export interface PlayerOptions {
  order?: number;
  onEvent(event: RunEvent): void;
  /** A folded wait of this length has begun, or with undefined has ended. */
  onWait?(ms: number | undefined): void;
  signal: AbortSignal;
}

/**
 * Plays a simulated run as if it were happening now. A live command is stamped at the playhead, and the run is
 * simulated again with it; all that was shown comes out the same, and is passed over.
 */
export class Player {
  /** Settles when the last event has been shown. */
  readonly result: Promise<RunResult>;
  private readonly playhead = new Playhead();
  private readonly commands: TimedCommand[] = [];
  /** By a command's index, until a simulation has reached it. */
  private readonly replies = new Map<number, (refusal?: string) => void>();
  private settle!: (outcome: Promise<RunResult>) => void;
  private simulation = new AbortController();
  /** Of the latest simulation, once it has ended. */
  private outcome: Promise<RunResult> | undefined;
  private shown: { count: number; last?: RunEvent } = { count: 0 };
  private commandBytes = 0;
  private waitMs: number | undefined;
  private timer: NodeJS.Timeout | undefined;
  private skipping = false;
  private over = false;

  constructor(
    private readonly scenario: Scenario,
    private readonly options: PlayerOptions,
  ) {
    options.signal.throwIfAborted();
    this.result = new Promise((resolve) => {
      this.settle = resolve;
    });
    options.signal.addEventListener('abort', this.cancel);
    this.simulate();
  }

  /** Rejects with a CommandError if the command does not suit the run at the playhead. */
  async command(command: LiveCommand): Promise<void> {
    this.advance();
    const stops = command.type === 'stop';
    if (stops && (this.over || this.commands.some((earlier) => earlier.command.type === 'stop'))) return;
    if (this.over) throw new CommandError('The run has stopped sending.');
    const bytes = stops ? 0 : JSON.stringify(command).length;
    if (this.commandBytes + bytes > LIMITS.scenarioBytes)
      throw new CommandError(
        `A simulated run takes at most ${LIMITS.scenarioBytes / 1024} KB of live commands.`,
      );
    this.commandBytes += bytes;
    const atMs = this.playhead.cut(performance.now()) + RESOLUTION_MS;
    const index = this.commands.push({ atMs, command }) - 1;
    this.simulate();
    const refusal = await new Promise<string | undefined>((reply) => this.replies.set(index, reply));
    if (refusal) throw new CommandError(refusal);
  }

  skip(): void {
    this.skipping = true;
    this.advance();
  }

  private simulate(): void {
    this.simulation.abort();
    const simulation = new AbortController();
    const { count, last } = this.shown;
    let made = 0;
    const onEvent = (event: RunEvent): void => {
      if (++made > LIMITS.recordedEvents) simulation.abort(new NotJudgedError(TOO_MANY_EVENTS));
      else if (made > count) this.queue(event);
      else if (made === count && !isDeepStrictEqual(event, last))
        simulation.abort(new Error('A simulation did not repeat what had been shown.'));
    };
    this.simulation = simulation;
    this.outcome = undefined;
    const outcome = simulate(this.scenario, {
      order: this.options.order,
      commands: [...this.commands],
      signal: simulation.signal,
      onEvent,
      onCommand: (index, refusal) => this.replies.get(index)?.(refusal),
    });
    const ended = (): void => {
      if (this.simulation !== simulation) return;
      this.outcome = outcome;
      this.advance();
    };
    outcome.then(ended, ended);
  }

  private queue(event: RunEvent): void {
    const starved = this.playhead.dueAt === undefined;
    this.playhead.add(event, performance.now());
    if (starved) this.advance();
  }

  /** Shows what is due, and waits for the next. */
  private readonly advance = (): void => {
    const { playhead, options } = this;
    clearTimeout(this.timer);
    if (this.over) return;
    const now = this.skipping ? Number.POSITIVE_INFINITY : performance.now();
    for (let event = playhead.take(now); event; event = playhead.take(now)) {
      this.shown = { count: this.shown.count + 1, last: event };
      options.onEvent(event);
    }
    if (this.waitMs !== playhead.foldedWaitMs) options.onWait?.(playhead.foldedWaitMs);
    this.waitMs = playhead.foldedWaitMs;
    const { dueAt } = playhead;
    if (dueAt !== undefined) this.timer = setTimeout(this.advance, Math.max(LEAST_TICK_MS, dueAt - now));
    else if (this.outcome) this.end(this.outcome);
  };

  private readonly cancel = (): void => this.end(Promise.reject(this.options.signal.reason));

  private end(outcome: Promise<RunResult>): void {
    this.over = true;
    clearTimeout(this.timer);
    this.options.signal.removeEventListener('abort', this.cancel);
    this.simulation.abort();
    this.playhead.cut(performance.now());
    for (const reply of this.replies.values()) reply('The run is over.');
    this.settle(outcome);
  }
}
