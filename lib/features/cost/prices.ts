import { BASELINE, type ModeName } from './modes';
import type { Price, Spread } from './types';

/** One turn of one way of sending. */
export interface Slice {
  messages: number;
  ms: number;
  latenciesMs: number[];
}

export type Round = Map<ModeName, Slice>;

/** The nearest rank, to three digits: more would be noise. */
function percentile(values: number[], share: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)];
  return Number(value?.toPrecision(3));
}

function spreadOf(values: number[]): Spread {
  return { median: percentile(values, 0.5), min: percentile(values, 0), max: percentile(values, 1) };
}

function perSecond(slice: Slice | undefined): number {
  return slice ? (slice.messages / slice.ms) * 1000 : Number.NaN;
}

/** A ratio is taken within a round, so that a machine that slows down slows both of its sides. */
export function pricesOf(modes: ModeName[], rounds: Round[]): Price[] {
  return modes.map((mode) => {
    const latencies = rounds.flatMap((round) => round.get(mode)?.latenciesMs ?? []);
    return {
      mode,
      messagesPerSecond: spreadOf(rounds.map((round) => perSecond(round.get(mode)))),
      ratio: spreadOf(rounds.map((round) => perSecond(round.get(mode)) / perSecond(round.get(BASELINE)))),
      latencyMs: {
        p50: percentile(latencies, 0.5),
        p99: percentile(latencies, 0.99),
        samples: latencies.length,
      },
    };
  });
}
