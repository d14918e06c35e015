import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { Child } from '@/server/processes/child';
import { ClusterError } from '../cluster';

/** The owner's process id follows this in the folder's name, so no folder is ever without an owner. */
export const FOLDER_PREFIX = 'acklab-kafka-';
export const PID_SUFFIX = '.pid';
const LOG_TAIL_LINES = 8;

export function removeFolder(folder: string): void {
  // A process that was just killed may hold its files a moment longer.
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}

/** A data folder and the processes that work in it. Neither outlives this process, however it ends. */
export class Workspace {
  readonly folder: string;
  private readonly children: Child[] = [];
  private readonly forgetExitHook: () => void;
  private readonly releases: (() => void)[] = [];
  private closed = false;

  constructor() {
    this.forgetExitHook = onExit(() => removeFolder(this.folder), { alwaysLast: true });
    this.folder = mkdtempSync(join(tmpdir(), `${FOLDER_PREFIX}${process.pid}-`));
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  /** One of `args` must name the folder: that is how a later start recognises a leftover. */
  spawn(name: string, command: string, args: string[]): Child {
    if (this.closed) throw new ClusterError('The local cluster has been shut down.');
    const log = openSync(this.path(`${name}.log`), 'w');
    // A terminal's Ctrl-C reaches the whole process group, and acklab may need Kafka a last time to judge a run.
    const detached = process.platform !== 'win32';
    const child = new Child(command, args, { stdio: ['ignore', log, log], detached, windowsHide: true });
    closeSync(log);
    this.children.push(child);
    if (child.process.pid) writeFileSync(this.path(`${name}${PID_SUFFIX}`), String(child.process.pid));
    return child;
  }

  log(name: string): string {
    const file = this.path(`${name}.log`);
    return existsSync(file) ? readFileSync(file, 'utf8') : '';
  }

  /** The last lines that a process wrote, without stack frames, for an error message. */
  logTail(name: string): string {
    return this.log(name)
      .split(/\r?\n/)
      .filter((line) => line.trim() !== '' && !/^\s+(at |\.\.\. )/.test(line))
      .slice(-LOG_TAIL_LINES)
      .join('\n');
  }

  onClose(release: () => void): void {
    this.releases.push(release);
  }

  async close(): Promise<void> {
    this.closed = true;
    const ended = this.children.map((child) => child.end('SIGKILL'));
    for (const release of this.releases.splice(0)) release();
    await Promise.all(ended);
    removeFolder(this.folder);
    this.forgetExitHook();
  }
}
