import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunStatus, RunUpdate } from '@/lib/contract/socket';
import type { RunEvent } from '@/lib/core/events/types';
import { LIMITS } from '@/lib/limits';
import { apiErrorOf } from './api-error';
import type { ServerRun, ServerRunOptions } from './server-run';

const BATCH_INTERVAL_MS = 40;
/** Each batch costs the server time, so all runs together share these, and with many runs each sends less often. */
const BATCHES_A_SECOND = 200;
const BATCH_EVENTS = 5000;

export interface Patience {
  /** How long a run goes on, and then how long its result is kept, while nobody watches. */
  unwatchedMs: number;
  /** How long a delivered run is kept after its socket dropped, for a page that is only reloading. */
  reloadMs: number;
}

export const PATIENCE: Patience = { unwatchedMs: 5 * 60_000, reloadMs: 30_000 };

type SteeredRun = Pick<ServerRun, 'result' | 'command' | 'cancel' | 'cutShort'>;

export type StartRun = (
  observers: Required<Pick<ServerRunOptions, 'onEvent' | 'onPlace' | 'onWait' | 'onProgress'>>,
) => SteeredRun;

interface Watcher {
  cursor: number;
  send(update: RunUpdate, received: () => void): void;
  awaitingReceipt: boolean;
  sentStatus?: RunStatus;
}

/**
 * A run that browsers follow. Each has a cursor into the one list of events, and one batch under way at most,
 * so a slow browser neither slows the run nor makes the server buffer for it.
 */
export class WatchedRun {
  private static underWay = 0;
  readonly id = randomUUID();
  readonly run: SteeredRun;
  readonly events: RunEvent[] = [];
  private readonly watchers = new Map<object, Watcher>();
  private status: RunStatus = { phase: 'running' };
  private delivered = false;
  private heldAt: number | undefined;
  private batchTimer: NodeJS.Timeout | undefined;
  private unwatchedTimer: NodeJS.Timeout | undefined;

  constructor(
    start: StartRun,
    private readonly patience: Patience,
    private readonly onForgotten: () => void,
  ) {
    this.run = start({
      onEvent: (event) => {
        this.events.push(event);
        if (event.type === 'held') this.heldAt = performance.now();
        if (event.type === 'started') this.status = { phase: 'running' };
        this.sendSoon();
      },
      onPlace: (place) => {
        if (this.status.phase === 'waiting' && this.status.place === place) return;
        this.status = place === null ? { phase: 'running' } : { phase: 'waiting', place };
        this.sendSoon();
      },
      onProgress: (fetching) => {
        this.status = { phase: 'running', fetching };
        this.sendSoon();
      },
      onWait: (foldedWaitMs) => {
        this.status = { phase: 'running', foldedWaitMs };
        this.sendSoon();
      },
    });
    WatchedRun.underWay++;
    void this.run.result.then(
      (result) => this.end({ phase: 'judged', result }),
      (error: unknown) => this.end({ phase: 'failed', error: apiErrorOf(error) }),
    );
    this.expireIfUnwatched(patience.unwatchedMs);
  }

  watch(owner: object, cursor: number, send: Watcher['send']): void {
    clearTimeout(this.unwatchedTimer);
    this.watchers.set(owner, { cursor, send, awaitingReceipt: false });
    this.sendSoon();
  }

  /** `forGood`: the page said so, and did not just lose its socket. */
  unwatch(owner: object, forGood: boolean): void {
    if (!this.watchers.delete(owner)) return;
    const keepDeliveredMs = forGood ? 0 : this.patience.reloadMs;
    this.expireIfUnwatched(this.delivered ? keepDeliveredMs : this.patience.unwatchedMs);
  }

  /** Resolves once a browser that is watching has the end of the run, or after `limitMs`. */
  async awaitDelivery(limitMs: number): Promise<void> {
    const deadline = performance.now() + limitMs;
    while (this.watchers.size > 0 && !this.delivered && performance.now() < deadline)
      await sleep(BATCH_INTERVAL_MS);
  }

  /** Resolves once the run has let go of its cluster. */
  async forget(): Promise<void> {
    this.run.cancel();
    this.onForgotten();
    await this.run.result.catch(() => undefined);
    clearTimeout(this.unwatchedTimer);
    clearTimeout(this.batchTimer);
  }

  private get ended(): boolean {
    return this.status.phase === 'judged' || this.status.phase === 'failed';
  }

  private end(status: RunStatus): void {
    WatchedRun.underWay--;
    this.status = status;
    this.sendNow();
  }

  private expireIfUnwatched(ms: number): void {
    if (this.watchers.size > 0) return;
    const forgetIn = (delayMs: number): NodeJS.Timeout =>
      setTimeout(() => void this.forget(), delayMs).unref();
    clearTimeout(this.unwatchedTimer);
    this.unwatchedTimer = setTimeout(() => {
      if (!this.ended) this.run.cutShort('Nobody was watching the run.');
      this.unwatchedTimer = forgetIn(this.ended ? 0 : this.patience.unwatchedMs);
    }, ms).unref();
  }

  private sendSoon(): void {
    if (this.watchers.size === 0) return;
    const running = Math.min(WatchedRun.underWay, LIMITS.runsAtOnce);
    const intervalMs = Math.max(BATCH_INTERVAL_MS, (1000 * running) / BATCHES_A_SECOND);
    this.batchTimer ??= setTimeout(() => this.sendNow(), intervalMs);
  }

  private sendNow(): void {
    clearTimeout(this.batchTimer);
    this.batchTimer = undefined;
    for (const watcher of this.watchers.values()) this.sendTo(watcher);
  }

  private sendTo(watcher: Watcher): void {
    const from = watcher.cursor;
    if (watcher.awaitingReceipt || (from === this.events.length && watcher.sentStatus === this.status))
      return;
    const events = this.events.slice(from, from + BATCH_EVENTS);
    watcher.cursor += events.length;
    const behind = watcher.cursor < this.events.length;
    const isLast = this.ended && !behind;
    watcher.sentStatus = behind ? { phase: 'running' } : this.status;
    watcher.awaitingReceipt = true;
    const sinceHeldMs = this.heldAt && performance.now() - this.heldAt;
    watcher.send({ runId: this.id, from, events, status: watcher.sentStatus, sinceHeldMs }, () => {
      watcher.awaitingReceipt = false;
      this.delivered ||= isLast;
      if (behind || this.ended) this.sendNow();
      else this.sendSoon();
    });
  }
}
