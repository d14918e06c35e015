import { setImmediate } from 'node:timers';
import type { RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { hoursText } from '@/lib/core/scenario/pauses';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { CommandError } from '@/server/run/commands';
import { Run } from '@/server/run/run';
import type { Runtime } from '@/server/runtime/runtime';
import { Chance } from './chance';
import { replaceGlobals } from './globals';
import { type Job, type Report, SHARED, type TimedCommand } from './job';
import { MemoryNetwork } from './memory-network';
import { VirtualClock } from './virtual-clock';

const STEPS_A_TURN = 64;
const EVENTS_A_REPORT = 2000;
/** Real time, so that the beginning of a long run can be shown before its end is known. */
const REPORT_EVERY_MS = 50;

/** One run on a virtual clock. Nothing in it depends on the machine, or on the runs that its thread made before. */
export class Simulation {
  private readonly clock = new VirtualClock();
  private readonly ending = new AbortController();
  private readonly waiting: Set<TimedCommand>;
  private events: RunEvent[] = [];
  private reportedAt = performance.now();
  private over = false;

  constructor(
    private readonly job: Job,
    private readonly shared: Int32Array,
    private readonly report: (report: Report) => void,
  ) {
    this.waiting = new Set(job.commands);
  }

  /** Gives the last report, after all others. */
  async run(): Promise<Report> {
    const { clock, job } = this;
    const chance = new Chance(job.scenario.seed, job.order);
    const runtime: Runtime = {
      kind: 'simulated',
      clock: clock.ringingLate(chance.usualMs('lateness')),
      network: new MemoryNetwork(clock, chance),
    };
    replaceGlobals(runtime.clock, chance.random);
    const run = new Run(job.scenario, {
      runtime,
      cluster: embeddedCluster(runtime),
      onEvent: job.wantsEvents ? this.collect : undefined,
      signal: this.ending.signal,
    });
    for (const timed of job.commands) clock.at(timed.atMs, () => this.carryOut(timed, run));
    clock.at(job.limitMs, () =>
      this.end(`The run has lasted ${hoursText(job.limitMs)}, which is the limit.`),
    );
    this.turn();
    try {
      return { type: 'judged', result: await run.result };
    } catch (error) {
      if (error instanceof NotJudgedError) return { type: 'not-judged', message: error.message };
      throw error;
    } finally {
      this.over = true;
      for (const timed of this.waiting) this.carryOut(timed, run);
      this.reportEvents();
    }
  }

  private end(reason: string): void {
    this.ending.abort(new NotJudgedError(reason));
  }

  /** Node settles every promise between two immediates, so each step finds that nothing else can run. */
  private readonly turn = (): void => {
    if (this.over) return;
    if (performance.now() - this.reportedAt > REPORT_EVERY_MS) this.reportEvents();
    for (let step = 0; step < STEPS_A_TURN; step++) setImmediate(this.step);
    setImmediate(this.turn);
  };

  private readonly step = (): void => {
    const { clock, shared } = this;
    if (this.over) return;
    if (Atomics.load(shared, SHARED.cancelled)) this.end('The run was cancelled.');
    const before = clock.elapsed();
    clock.step();
    if (clock.elapsed() > before) Atomics.add(shared, SHARED.pulse, 1);
  };

  private carryOut(timed: TimedCommand, run: Run): void {
    const index = this.job.commands.indexOf(timed);
    this.waiting.delete(timed);
    try {
      run.command(timed.command);
      this.report({ type: 'command', index });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.report({ type: 'command', index, refusal: error.message });
    }
  }

  private readonly collect = (event: RunEvent): void => {
    if (this.events.push(event) >= EVENTS_A_REPORT) this.reportEvents();
  };

  private reportEvents(): void {
    if (this.events.length > 0) this.report({ type: 'events', json: JSON.stringify(this.events) });
    this.events = [];
    this.reportedAt = performance.now();
  }
}
