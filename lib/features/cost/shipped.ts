import { knownClientOf } from '@/lib/core/clients/profile';
import type { ClientId } from '@/lib/core/clients/types';
import timings from './shipped.json';
import type { Conditions, Timing } from './types';

/** `npm run cost:record` makes them anew. */
export const SHIPPED_TIMINGS = timings as Timing[];

export function sameConditions(a: Conditions, b: Conditions): boolean {
  return a.roundTripMs === b.roundTripMs && a.batchSize === b.batchSize && a.sendsAtOnce === b.sendsAtOnce;
}

export function shippedTiming(
  client: ClientId,
  conditions: Conditions,
): (Timing & { source: 'shipped' }) | null {
  const timing = SHIPPED_TIMINGS.find(
    (shipped) =>
      knownClientOf(shipped.environment)?.id === client && sameConditions(shipped.conditions, conditions),
  );
  return timing ? { source: 'shipped', ...timing } : null;
}
