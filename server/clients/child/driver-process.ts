import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { Crashed } from '@/server/clients/driver';
import { Child } from '@/server/processes/child';
import { freeze } from '@/server/processes/freeze';
import type { Answer, Call } from './protocol';

export interface Launch {
  /** For people. */
  name: string;
  program: string;
  args: string[];
}

/** A hang is told by counting looks and not by the time between them, which a sleeping laptop would stretch. */
const LOOK_EVERY_MS = 500;
const LOOKS_AT_A_HANG = { starting: 120, started: 30 };
const LAST_WORDS = 1000;

/** One child, which stands for one process of an application at a time. */
export class DriverProcess {
  /** Hears that it has died or hung, though nobody ended it. */
  onLost: ((error: NotJudgedError) => void) | undefined;
  private readonly child: Child;
  private readonly waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private readonly watch = setInterval(() => this.look(), LOOK_EVERY_MS).unref();
  private calls = 0;
  private unansweredLooks = 0;
  private phase: keyof typeof LOOKS_AT_A_HANG = 'starting';
  private frozen = false;
  private lastWords = '';
  private end: Error | undefined;

  constructor(private readonly launch: Launch) {
    // A terminal's Ctrl-C reaches the whole process group, and is for acklab to act on.
    const detached = process.platform !== 'win32';
    this.child = new Child(launch.program, launch.args, { stdio: 'pipe', detached, windowsHide: true });
    const [input, output, errors] = this.pipes;
    input.on('error', () => undefined);
    createInterface(output).on('line', (line) => this.take(line));
    errors.setEncoding('utf8').on('data', (text: string) => {
      this.lastWords = (this.lastWords + text).slice(-LAST_WORDS);
    });
    void this.child.exited.then(({ status, signal, error }) =>
      this.lose(error ? `could not start (${error.message})` : `has died (${signal ?? `status ${status}`})`),
    );
  }

  get isAlive(): boolean {
    return this.end === undefined;
  }

  call<Value = void>(call: Call): Promise<Value> {
    if (this.end) return Promise.reject(this.end);
    const id = ++this.calls;
    this.pipes[0].write(`${JSON.stringify({ id, ...call })}\n`);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** An idle child does not keep acklab from ending. */
  setIdle(idle: boolean): void {
    for (const handle of [this.child.process, ...this.pipes]) handle[idle ? 'unref' : 'ref']();
  }

  /** Its sockets stay open, and fall silent. */
  async whileFrozen(meanwhile: () => Promise<void>): Promise<void> {
    const { pid } = this.child.process;
    if (this.end || pid === undefined) return meanwhile();
    this.frozen = true;
    const wake = await freeze(pid);
    try {
      await meanwhile();
    } finally {
      await wake();
      this.frozen = false;
    }
  }

  /** SIGKILL: its sockets die, and what it has buffered is lost. */
  kill(reason: Error = new Crashed()): void {
    this.end ??= reason;
    clearInterval(this.watch);
    this.child.process.kill('SIGKILL');
    for (const { reject } of this.waiting.values()) reject(this.end);
    this.waiting.clear();
  }

  private get pipes(): [Socket, Socket, Socket] {
    return this.child.process.stdio.slice(0, 3) as [Socket, Socket, Socket];
  }

  private take(line: string): void {
    // A virtual machine prints its own warnings among the answers.
    if (!line.startsWith('{')) return;
    const { id, value, error }: Answer = JSON.parse(line);
    const waiting = this.waiting.get(id);
    this.waiting.delete(id);
    this.unansweredLooks = 0;
    this.phase = 'started';
    if (error) waiting?.reject(Object.assign(new Error(), error));
    else waiting?.resolve(value);
  }

  private look(): void {
    if (this.frozen) return;
    if (this.unansweredLooks++ === 0) this.call({ call: 'ping' }).catch(() => undefined);
    if (this.unansweredLooks > LOOKS_AT_A_HANG[this.phase]) this.lose('no longer answers');
  }

  private lose(what: string): void {
    if (this.end) return;
    const error = new NotJudgedError(`The driver of ${this.launch.name} ${what}.\n${this.lastWords}`.trim());
    // First, so that the run has ended before its application can take this for an error of Kafka's.
    this.onLost?.(error);
    this.kill(error);
  }
}
