import { firstIndex } from '@/lib/collections';

/** `index` is that of the event which changed it. */
export interface LagStep {
  index: number;
  t: number;
  value: number;
}

const BLOCK = 256;

/** The group's lag over time. It changes twice for each message, so drawing it must not read every step. */
export class Lag {
  peak = 0;
  private readonly steps: LagStep[] = [{ index: 0, t: 0, value: 0 }];
  /** The highest of each `BLOCK` steps. */
  private readonly blockPeaks: LagStep[] = [];

  get value(): number {
    return this.steps.at(-1)?.value ?? 0;
  }

  add(step: LagStep): void {
    if (step.value === this.value) return;
    const block = Math.floor((this.steps.push(step) - 1) / BLOCK);
    if (step.value > (this.blockPeaks[block]?.value ?? -1)) this.blockPeaks[block] = step;
    this.peak = Math.max(this.peak, step.value);
  }

  /** The step that holds at the first edge, and then the highest and the last between each two edges. */
  series(along: 'index' | 't', edges: number[]): LagStep[] {
    const ends = edges.map((edge) => firstIndex(this.steps, (step) => step[along] > edge));
    const kept = ends.flatMap((end, slot) => {
      const start = ends[slot - 1] ?? end;
      return [start < end && this.highest(start, end), this.steps[end - 1]];
    });
    return [...new Set(kept)].flatMap((step) => step || []);
  }

  private highest(start: number, end: number): LagStep | undefined {
    let highest: LagStep | undefined;
    for (let at = start; at < end; ) {
      const isWhole = at % BLOCK === 0 && at + BLOCK <= end;
      const step = isWhole ? this.blockPeaks[at / BLOCK] : this.steps[at];
      if (step && step.value > (highest?.value ?? -1)) highest = step;
      at += isWhole ? BLOCK : 1;
    }
    return highest;
  }
}
