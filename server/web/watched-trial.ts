import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TrialRun } from '@/lib/contract/trial';
import { cellsOf } from '@/lib/features/trial/outcome';
import type { Trial } from '@/lib/features/trial/types';
import type { Browser } from './caller';

const POLL_MS = 40;

interface Watcher {
  version: number;
  runs: Set<number>;
  awaitingReceipt: boolean;
}

/** A trial that browsers follow, and cannot steer. Each has one update under way at most. */
export class WatchedTrial {
  readonly id = randomUUID();
  private readonly watchers = new Map<Browser, Watcher>();
  private trial: Trial | undefined;
  private version = 0;

  constructor(
    private readonly service: string,
    private readonly runOf: (number: number) => TrialRun | undefined,
  ) {}

  /** It replaces this socket's earlier watch. */
  watch(browser: Browser): void {
    this.watchers.set(browser, { version: 0, runs: new Set(), awaitingReceipt: false });
    this.sendTo(browser);
  }

  unwatch(browser: Browser): void {
    this.watchers.delete(browser);
  }

  show(trial: Trial): void {
    this.trial = trial;
    this.version++;
    for (const browser of this.watchers.keys()) this.sendTo(browser);
  }

  /** Resolves once every browser that is watching has all there is, or after `limitMs`. */
  async awaitDelivery(limitMs: number): Promise<void> {
    const deadline = performance.now() + limitMs;
    const isBusy = (): boolean => [...this.watchers.values()].some(({ awaitingReceipt }) => awaitingReceipt);
    while (isBusy() && performance.now() < deadline) await sleep(POLL_MS);
  }

  private runLackedBy({ runs }: Watcher, trial: Trial): TrialRun | undefined {
    for (const { run: number } of [...trial.findings, trial.baseline, ...cellsOf(trial)]) {
      const run = number === undefined || runs.has(number) ? undefined : this.runOf(number);
      if (run) return run;
    }
    return undefined;
  }

  private sendTo(browser: Browser): void {
    const { trial, service } = this;
    const watcher = this.watchers.get(browser);
    if (!trial || !watcher || watcher.awaitingReceipt) return;
    const run = this.runLackedBy(watcher, trial);
    if (!run && watcher.version === this.version) return;
    if (run) watcher.runs.add(run.number);
    Object.assign(watcher, { version: this.version, awaitingReceipt: true });
    browser.emit('trial:update', { service, trial, run }, () => {
      watcher.awaitingReceipt = false;
      this.sendTo(browser);
    });
  }
}
