import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { RunResult } from '@/lib/core/judge/types';
import { PACKAGE_ROOT } from '@/server/package-root';
import { type Job, type Report, SHARED } from './job';

export interface Observers {
  onEvent?(event: RunEvent): void;
  /** How the command with this index was taken. */
  onCommand?(index: number, refusal?: string): void;
  /** Ends the run at once; the result then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface SimulatorLimits {
  file: string | URL;
  heapMb: number;
  /** For how long a run's time may stand still. */
  spinMs: number;
}

export const SIMULATOR_LIMITS: SimulatorLimits = {
  file: join(PACKAGE_ROOT, 'dist/simulation/worker.js'),
  heapMb: 1024,
  spinMs: 30_000,
};

/** A spin is told by counting looks and not by the time between them, which a sleeping laptop would stretch. */
const LOOKS_AT_A_SPIN = 30;

/** One worker thread, for one run at a time. A run that spins or fills the memory takes only this thread with it. */
export class Simulator {
  private readonly shared = new Int32Array(new SharedArrayBuffer(8));
  private readonly worker: Worker;
  private current: { take(report: Report): void; fail(error: unknown): void } | undefined;
  private lost = false;

  constructor(private readonly limits: SimulatorLimits) {
    this.worker = new Worker(limits.file, {
      workerData: this.shared,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: limits.heapMb },
    });
    this.worker.on('message', (report: Report) => this.current?.take(report));
    this.worker.on('error', (error: NodeJS.ErrnoException) =>
      this.lose(
        error.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? new NotJudgedError('The run needs more memory than it may have. Send fewer messages.')
          : error,
      ),
    );
    this.worker.unref();
  }

  get isLost(): boolean {
    return this.lost;
  }

  /** Settles only once the thread is free again, or lost. */
  async run(job: Job, { onEvent, onCommand, signal }: Observers): Promise<RunResult> {
    const cancel = (): void => void Atomics.store(this.shared, SHARED.cancelled, 1);
    Atomics.store(this.shared, SHARED.cancelled, 0);
    signal?.addEventListener('abort', cancel);
    const watch = this.watchPulse();
    try {
      return await new Promise((resolve, fail) => {
        const take = (report: Report): void => {
          if (report.type === 'judged') resolve(report.result);
          else if (report.type === 'not-judged') fail(new NotJudgedError(report.message));
          else if (signal?.aborted) return;
          else if (report.type === 'command') onCommand?.(report.index, report.refusal);
          else for (const event of JSON.parse(report.json)) if (!signal?.aborted) onEvent?.(event);
        };
        this.current = { take: (report) => this.guarded(() => take(report)), fail };
        this.worker.postMessage(job);
      });
    } finally {
      this.current = undefined;
      clearInterval(watch);
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Gives its memory back. */
  end(): void {
    this.lost = true;
    void this.worker.terminate();
  }

  private lose(error: unknown): void {
    this.end();
    this.current?.fail(error);
  }

  /** An observer that throws has missed an event, so the run must not get a verdict. */
  private guarded(observe: () => void): void {
    try {
      observe();
    } catch (error) {
      this.lose(error);
    }
  }

  /** Its timer also keeps the process alive while the thread works. */
  private watchPulse(): NodeJS.Timeout {
    let pulse: number | undefined;
    let looks = 0;
    return setInterval(() => {
      const latest = Atomics.load(this.shared, SHARED.pulse);
      looks = latest === pulse ? looks + 1 : 0;
      pulse = latest;
      if (looks >= LOOKS_AT_A_SPIN) this.lose(new NotJudgedError('The run made no progress, and was ended.'));
    }, this.limits.spinMs / LOOKS_AT_A_SPIN);
  }
}
