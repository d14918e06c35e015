import { availableParallelism } from 'node:os';
import type { RunResult } from '@/lib/core/judge/types';
import type { Job } from './job';
import { type Observers, SIMULATOR_LIMITS, Simulator, type SimulatorLimits } from './simulator';

export interface PoolLimits extends SimulatorLimits {
  threads: number;
  /** A run that has taken this long no longer keeps the quick ones waiting: they get a further thread. */
  longMs: number;
  /** How many threads may be added so. */
  spareThreads: number;
}

const POOL_LIMITS: PoolLimits = {
  ...SIMULATOR_LIMITS,
  threads: Math.min(8, availableParallelism()),
  longMs: 1000,
  spareThreads: 4,
};

/** Threads start when they are first needed, and runs get them in the order of asking. */
export class SimulatorPool {
  private readonly limits: PoolLimits;
  private readonly idle: Simulator[] = [];
  private readonly waiting = new Set<() => void>();
  private running = 0;
  private long = 0;

  constructor(limits: Partial<PoolLimits> = {}) {
    this.limits = { ...POOL_LIMITS, ...limits };
  }

  /** Starts a thread, so that it loads while the caller still prepares its first run. */
  warmUp(): void {
    if (this.idle.length + this.running === 0) this.idle.push(new Simulator(this.limits));
  }

  run(job: Job, observers: Observers): Promise<RunResult> {
    const { signal } = observers;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const giveUp = (): void => {
        this.waiting.delete(begin);
        reject(signal?.reason);
      };
      const begin = (): void =>
        void this.occupy(job, observers)
          .then(resolve, reject)
          .finally(() => signal?.removeEventListener('abort', giveUp));
      signal?.addEventListener('abort', giveUp);
      this.waiting.add(begin);
      this.admit();
    });
  }

  private admit(): void {
    const { threads, spareThreads } = this.limits;
    for (const begin of this.waiting) {
      if (this.running >= threads + Math.min(this.long, spareThreads)) return;
      this.waiting.delete(begin);
      begin();
    }
  }

  private async occupy(job: Job, observers: Observers): Promise<RunResult> {
    const simulator = this.takeSimulator();
    let isLong = false;
    const timer = setTimeout(() => {
      isLong = true;
      this.long++;
      this.admit();
    }, this.limits.longMs);
    this.running++;
    try {
      return await simulator.run(job, observers);
    } finally {
      clearTimeout(timer);
      this.running--;
      if (isLong) this.long--;
      this.idle.push(simulator);
      this.admit();
      this.endSpareThreads();
    }
  }

  /** Not while runs wait: on a busy machine a new thread's first run is long itself, and would call for the next. */
  private endSpareThreads(): void {
    if (this.waiting.size > 0) return;
    const kept = Math.max(0, this.limits.threads + this.long - this.running);
    for (const simulator of this.idle.splice(kept)) simulator.end();
  }

  private takeSimulator(): Simulator {
    const simulator = this.idle.pop() ?? new Simulator(this.limits);
    return simulator.isLost ? this.takeSimulator() : simulator;
  }
}
