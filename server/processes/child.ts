import type { ChildProcess, SpawnOptions } from 'node:child_process';
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';
import type { CommandEnd } from '@/lib/core/events/types';

/** A program that acklab has started, with no shell. It does not outlive this process, however that ends. */
export class Child {
  readonly process: ChildProcess;
  /** `error` says why it could not start. */
  readonly exited: Promise<CommandEnd & { error?: NodeJS.ErrnoException }>;
  running = true;

  constructor(program: string, args: string[], options: SpawnOptions) {
    this.process = spawn(program, args, options);
    const forgetExitHook = onExit(() => void this.process.kill('SIGKILL'));
    this.exited = new Promise<Awaited<Child['exited']>>((resolve) => {
      this.process.once('exit', (status, signal) => resolve({ status, signal }));
      this.process.on('error', (error) => resolve({ status: null, signal: null, error }));
    }).finally(() => {
      this.running = false;
      forgetExitHook();
    });
  }

  /** Kills it if it is still there `graceMs` after the signal. On Windows, SIGTERM is as abrupt as SIGKILL. */
  async end(signal: 'SIGTERM' | 'SIGKILL', graceMs = 0): Promise<void> {
    this.process.kill(signal);
    const force = setTimeout(() => this.process.kill('SIGKILL'), graceMs);
    await this.exited;
    clearTimeout(force);
  }
}
