import type { Readable } from 'node:stream';
import type { Cancel, Clock } from '@/server/runtime/clock';

/** Past this many bytes waiting in a lane, its source is paused. */
const BACKLOG_BYTES = 4 * 1024 * 1024;

type Step = () => Promise<void> | void;

interface Waiting {
  step: Step;
  dueAt: number;
  bytes: number;
}

/** One direction of a connection: steps run strictly in order, so one that waits holds back all that follow. */
export class Lane {
  private waiting: Waiting[] = [];
  private bytes = 0;
  private busy = false;
  private cancelWait: Cancel | undefined;
  private closed = false;

  constructor(
    private readonly clock: Clock,
    private readonly source: () => Readable | undefined,
    private readonly onError: (error: unknown) => void,
  ) {}

  push(step: Step, delayMs = 0, bytes = 0): void {
    if (this.closed) return;
    this.waiting.push({ step, dueAt: delayMs > 0 ? this.clock.elapsed() + delayMs : 0, bytes });
    this.bytes += bytes;
    if (this.bytes > BACKLOG_BYTES) this.source()?.pause();
    if (!this.busy) void this.work();
  }

  close(): void {
    this.closed = true;
    this.waiting = [];
    this.cancelWait?.();
  }

  private async work(): Promise<void> {
    this.busy = true;
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      const waitMs = next.dueAt && next.dueAt - this.clock.elapsed();
      if (waitMs > 0) {
        await new Promise<void>((due) => {
          this.cancelWait = this.clock.after(waitMs, due);
        });
      }
      try {
        const pending = next.step();
        if (pending) await pending;
      } catch (error) {
        this.onError(error);
      }
      this.bytes -= next.bytes;
      if (this.bytes <= BACKLOG_BYTES && this.source()?.isPaused()) this.source()?.resume();
    }
    this.busy = false;
  }
}
