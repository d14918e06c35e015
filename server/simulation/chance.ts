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

/** All that is left to chance in one simulated run. */
export class Chance {
  readonly random: () => number;

  constructor(seed: number, order: number) {
    const digest = createHash('sha256').update(`${seed}:${order}`).digest();
    const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((at) => digest.readInt32BE(at)));
    this.random = () => uniformFloat32(generator);
  }

  /** Each order of magnitude within the span is as likely as the next. */
  usualMs(span: keyof typeof SPANS_MS): number {
    const [least, most] = SPANS_MS[span];
    return least * (most / least) ** this.random();
  }

  /** Gives times around one usual time. */
  pace(span: keyof typeof SPANS_MS): () => number {
    const usualMs = this.usualMs(span);
    return () => usualMs * (0.5 + this.random());
  }
}
