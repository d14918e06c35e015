import type { ClockKind } from '@/lib/core/events/types';
import { overlay } from '@/lib/core/scenario/overlay';
import type { Scenario } from '@/lib/core/scenario/types';

const LARGEST_UNIT = 10;
const MOST_UNITS = 6;
/** With a minute, the longest probe stays within the hour that a server allows a run. */
export const LONGEST_PAUSE_MS: Record<ClockKind, number> = { simulated: 60_000, real: 200 };

export function unitSize({ producer, application }: Scenario): number {
  return producer['transactional.id'] === null ? application.batchSize : application.transactionSize;
}

export function withBearablePauses(scenario: Scenario, clock: ClockKind): Scenario {
  const intervalMs = Math.min(scenario.application.intervalMs, LONGEST_PAUSE_MS[clock]);
  return overlay(scenario, { application: { intervalMs } });
}

/** A unit before the fault, the one that it hits, and enough after it to come back to the same partition. */
export function probeOf(scenario: Scenario): Scenario {
  const { batchSize, transactionSize, keys } = scenario.application;
  const application = {
    ...scenario.application,
    batchSize: Math.min(batchSize, LARGEST_UNIT),
    transactionSize: Math.min(transactionSize, LARGEST_UNIT),
  };
  const probe = { ...scenario, title: '', application, changes: [], faults: [], expect: {} };
  const units = Math.min(MOST_UNITS, 2 + Math.min(scenario.topic.partitions, keys || MOST_UNITS));
  const messages = (units - 1) * unitSize(probe) + Math.min(application.batchSize, unitSize(probe));
  return { ...probe, application: { ...application, messages } };
}
