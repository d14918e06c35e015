import { firstIndex } from '@/lib/collections';

/** The default time-out, and a live delay beyond it, are still shown in full. */
const LONGEST_FULL_WAIT_MS = 3000;
/** Long enough to read its label. */
export const FOLDED_MS = 1500;

/** Whether a stretch of simulated time without any event is folded. */
export function isLongWait(ms: number): boolean {
  return ms > LONGEST_FULL_WAIT_MS;
}

/** From one event to the next, on the run's clock. `shownFrom` is where it begins once earlier ones are folded. */
export interface FoldedWait {
  from: number;
  to: number;
  shownFrom: number;
}

/** Turns a run's time into the time that is shown, in which each long wait is folded, and back. */
export class Pace {
  readonly waits: FoldedWait[] = [];

  /** Takes the times of two events that follow each other. */
  add(from: number, to: number): void {
    if (isLongWait(to - from)) this.waits.push({ from, to, shownFrom: this.shownAt(from) });
  }

  shownAt(t: number): number {
    const wait = this.lastBefore(t);
    if (!wait) return t;
    const { from, to, shownFrom } = wait;
    return shownFrom + FOLDED_MS * Math.min(1, (t - from) / (to - from)) + Math.max(0, t - to);
  }

  timeAt(shown: number): number {
    const wait = this.waits[firstIndex(this.waits, ({ shownFrom }) => shownFrom >= shown) - 1];
    if (!wait) return shown;
    const { from, to, shownFrom } = wait;
    const since = shown - shownFrom;
    return since < FOLDED_MS ? from + ((to - from) * since) / FOLDED_MS : to + since - FOLDED_MS;
  }

  /** The folded wait in which this time lies. */
  waitAt(t: number): FoldedWait | undefined {
    const wait = this.lastBefore(t);
    return wait && t < wait.to ? wait : undefined;
  }

  waitMsAt(t: number): number | undefined {
    const wait = this.waitAt(t);
    return wait && wait.to - wait.from;
  }

  private lastBefore(t: number): FoldedWait | undefined {
    return this.waits[firstIndex(this.waits, ({ from }) => from >= t) - 1];
  }
}
