import { range } from '@/lib/range';
import { DriverProcess, type Launch } from './driver-process';

const MOST_IDLE = 8;
const IDLE_MS = 600_000;

/** The children of one client that wait for their next application. */
export class WarmDrivers {
  /** Each with the timer that ends it. The one that served last stands last, and is the warmest. */
  private readonly idle = new Map<DriverProcess, NodeJS.Timeout>();

  constructor(private readonly launch: Launch) {}

  take(): DriverProcess {
    const [warm, timer] = [...this.idle].at(-1) ?? [];
    if (!warm) return new DriverProcess(this.launch);
    clearTimeout(timer);
    this.idle.delete(warm);
    warm.setIdle(false);
    return warm.isAlive ? warm : this.take();
  }

  /** Resolves once they all answer. */
  async reserve(count: number): Promise<DriverProcess[]> {
    const children = range(1, count).map(() => this.take());
    try {
      await Promise.all(children.map((child) => child.call({ call: 'ping' })));
      return children;
    } catch (error) {
      for (const child of children) child.kill();
      throw error;
    }
  }

  giveBack(child: DriverProcess): void {
    child.onLost = undefined;
    const retire = (): void => {
      this.idle.delete(child);
      child.kill();
    };
    child.setIdle(true);
    if (!child.isAlive || this.idle.size >= MOST_IDLE) retire();
    else this.idle.set(child, setTimeout(retire, IDLE_MS).unref());
  }
}
