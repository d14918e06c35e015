import { createHash } from 'node:crypto';
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/**
 * The times that a real machine leaves open, in milliseconds: from a quiet one to a busy one. They are wide enough
 * that a verdict which varies on the real clock also varies among a few orders.
 */
const SPANS_MS = {
  /** From one end of a connection to the other, with the work at both. */
  hop: [0.02, 0.5],
  /** One turn of the event loop. */
  turn: [0.02, 3],
  /** How long after its time a timer rings. */
  lateness: [0.02, 1.5],
} as const;

/** Every fourth order stands for a machine so busy that, say, a consumer joins only after the first sends. */
const OVERLOADED_HOP_MS = [2, 12] as const;

/** All that is left to chance in one simulated run. */
export class Chance {
  readonly random: () => number;
  private readonly spansMs: Record<keyof typeof SPANS_MS, readonly [number, number]>;

  constructor(seed: number, order: number) {
    const digest = createHash('sha256').update(`${seed}:${order}`).digest();
    const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((at) => digest.readInt32BE(at)));
    this.random = () => uniformFloat32(generator);
    this.spansMs = order % 4 === 3 ? { ...SPANS_MS, hop: OVERLOADED_HOP_MS } : SPANS_MS;
  }

  /** Each order of magnitude within the span is as likely as the next. */
  usualMs(span: keyof typeof SPANS_MS): number {
    const [least, most] = this.spansMs[span];
    return least * (most / least) ** this.random();
  }

  /** Gives times around one usual time. */
  pace(span: keyof typeof SPANS_MS): () => number {
    const usualMs = this.usualMs(span);
    return () => usualMs * (0.5 + this.random());
  }
}
