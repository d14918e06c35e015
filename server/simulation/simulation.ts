import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers';
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { hoursText } from '@/lib/core/scenario/pauses';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { CommandError } from '@/server/run/commands';
import { Run } from '@/server/run/run';
import type { Runtime } from '@/server/runtime/runtime';
import { replaceGlobals } from './globals';
import { type Job, type Report, SHARED, type TimedCommand } from './job';
import { MemoryNetwork } from './memory-network';
import { VirtualClock } from './virtual-clock';

const STEPS_A_TURN = 64;
const EVENTS_A_REPORT = 2000;
/** Real time, so that the beginning of a long run can be shown before its end is known. */
const REPORT_EVERY_MS = 50;

function seededRandom({ scenario, order }: Job): () => number {
  const digest = createHash('sha256').update(`${scenario.seed}:${order}`).digest();
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((at) => digest.readInt32BE(at)));
  return () => uniformFloat32(generator);
}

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
    const random = seededRandom(job);
    replaceGlobals(clock, random);
    const runtime: Runtime = { kind: 'simulated', clock, network: new MemoryNetwork(clock, random) };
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
  private readonly turn = (since = -1): void => {
    if (this.over) return;
    const time = this.clock.elapsed();
    if (time > since) Atomics.add(this.shared, SHARED.pulse, 1);
    if (Atomics.load(this.shared, SHARED.cancelled)) this.end('The run was cancelled.');
    if (performance.now() - this.reportedAt > REPORT_EVERY_MS) this.reportEvents();
    for (let step = 0; step < STEPS_A_TURN; step++) setImmediate(this.step);
    setImmediate(this.turn, time);
  };

  private readonly step = (): void => {
    if (!this.over) this.clock.step();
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
