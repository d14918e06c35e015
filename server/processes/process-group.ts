import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { Child } from './child';

export const HAS_PROCESS_GROUPS: boolean = process.platform !== 'win32';

/** Its first line is the group. Its input ends without a second when acklab dies, even by SIGKILL. */
const WATCHDOG = 'read -r group && ! read -r _ && kill -s KILL -- "-$group"';
/** A process that has left the group may hold its pipes for ever. */
const LAST_OUTPUT_MS = 200;

function startWatchdog(): Writable {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  watchdog.unref();
  return watchdog.on('error', () => undefined).stdin.on('error', () => undefined);
}

/** A program of the user's, with all that it starts. None of them outlives this process. On Windows it is the program alone. */
export class ProcessGroup {
  readonly process: ChildProcess;
  /** The program itself has ended. */
  readonly exited: Child['exited'];
  /** So has all that shared its output, such as the service behind `npm start`. */
  readonly ended: Child['exited'];
  private isOver = false;

  /** With `lingers`, what the program leaves running in the background lives until `kill`. */
  constructor(program: string, args: string[], options: SpawnOptions, lingers = false) {
    // First, because a start takes long enough for acklab to be killed in it.
    const watchdog = HAS_PROCESS_GROUPS ? startWatchdog() : undefined;
    const child = new Child(program, args, { ...options, detached: HAS_PROCESS_GROUPS });
    if (child.process.pid) watchdog?.write(`${child.process.pid}\n`);
    else watchdog?.end();
    this.process = child.process;
    this.exited = child.exited;
    const closed = new Promise((resolve) => child.process.once('close', resolve).once('error', resolve));
    const forgetExitHook = onExit(() => this.signal('SIGKILL'));
    this.finish = (): void => {
      this.signal('SIGKILL');
      if (!this.isOver) watchdog?.end('\n');
      this.isOver = true;
      forgetExitHook();
    };
    this.ended = closed.then(() => child.exited).finally(lingers ? undefined : this.finish);
  }

  signal(signal: NodeJS.Signals): void {
    const { pid } = this.process;
    // Its number may be another group's by now.
    if (this.isOver || !pid) return;
    try {
      process.kill(HAS_PROCESS_GROUPS ? -pid : pid, signal);
    } catch {
      // Nobody is left in it.
    }
  }

  async kill(): Promise<void> {
    this.finish();
    await this.exited;
    await Promise.race([this.ended, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
    for (const pipe of this.process.stdio) pipe?.destroy();
    await this.ended;
  }

  /** SIGTERM, and SIGKILL for whatever is still there after `graceMs`. */
  async shutDown(graceMs: number): Promise<void> {
    this.signal('SIGTERM');
    await Promise.race([this.ended, sleep(graceMs, undefined, { ref: false })]);
    await this.kill();
  }

  private readonly finish: () => void;
}
