import { InvalidArgumentError } from 'commander';
import { LIMITS } from '@/lib/limits';

const UNITS_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000 };
const SHORTEST_MS = 50;

/** A parser for a flag's value. A bare number could be seconds or milliseconds. */
export function parseDuration(text: string): number {
  const [, amount, unit = ''] = text.trim().match(/^(\d+(?:\.\d+)?) ?(ms|s|m|min)$/) ?? [];
  const ms = Math.round(Number(amount) * Number(UNITS_MS[unit]));
  if (ms >= SHORTEST_MS && ms <= LIMITS.durationMs) return ms;
  throw new InvalidArgumentError('Give a time with its unit, such as 500ms, 2s or 5m, from 50ms to 60m.');
}
