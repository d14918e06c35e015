const SAMPLE_MS = 25;
/** Shorter pauses are the everyday noise of a busy process. */
const STALL_MS = 100;
const REMEMBERED_STALLS = 1000;

/** Notices when the process stands still. It reads the wall clock, as KafkaJS does, so it sees a laptop sleep too. */
export class StallMonitor {
  private stalls: { from: number; to: number }[] = [];
  private sampledAt = Date.now();
  private readonly timer = setInterval(() => this.sample(), SAMPLE_MS).unref();

  stalledMsSince(since: number): number {
    this.sample();
    return this.stalls.reduce((sum, { from, to }) => sum + Math.max(0, to - Math.max(from, since)), 0);
  }

  close(): void {
    clearInterval(this.timer);
  }

  private sample(): void {
    const now = Date.now();
    if (now - this.sampledAt > SAMPLE_MS + STALL_MS) {
      this.stalls = [...this.stalls.slice(-REMEMBERED_STALLS), { from: this.sampledAt, to: now }];
    }
    this.sampledAt = now;
  }
}
