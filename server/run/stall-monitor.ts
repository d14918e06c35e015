const SAMPLE_MS = 25;
/** Shorter pauses are the everyday noise of a busy process. */
const STALL_MS = 100;
const REMEMBERED_STALLS = 1000;

/** Notices when the process stands still. It reads the wall clock, as KafkaJS does, so it sees a laptop sleep too. */
class StallMonitor {
  private stalls: { from: number; to: number }[] = [];
  private sampledAt = 0;
  private readonly users = new Set<object>();
  private timer: NodeJS.Timeout | undefined;

  /** It samples only while it has a user. */
  join(user: object): void {
    if (this.users.size === 0) {
      this.sampledAt = Date.now();
      this.timer = setInterval(() => this.sample(), SAMPLE_MS).unref();
    }
    this.users.add(user);
  }

  leave(user: object): void {
    this.users.delete(user);
    if (this.users.size === 0) clearInterval(this.timer);
  }

  stalledMsSince(since: number): number {
    this.sample();
    return this.stalls.reduce((sum, { from, to }) => sum + Math.max(0, to - Math.max(from, since)), 0);
  }

  private sample(): void {
    const now = Date.now();
    if (now - this.sampledAt > SAMPLE_MS + STALL_MS) {
      this.stalls = [...this.stalls.slice(-REMEMBERED_STALLS), { from: this.sampledAt, to: now }];
    }
    this.sampledAt = now;
  }
}

/** A stall hits every run of the process alike, so they share one. */
export const stallMonitor = new StallMonitor();
