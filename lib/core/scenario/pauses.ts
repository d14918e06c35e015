import { settingsAt } from './changes';
import type { Scenario } from './types';

const HOUR_MS = 3_600_000;

/** The application pauses after each send but the last, so no run of this scenario is shorter. */
export function plannedPauseMs(scenario: Scenario): number {
  const { messages } = scenario.application;
  const changesAt = scenario.changes.map(({ message }) => message);
  let totalMs = 0;
  let lastMs = 0;
  for (let next = 1; next <= messages; ) {
    const { producer, application } = settingsAt(scenario, next);
    const { batchSize, transactionSize, intervalMs } = application;
    const unitSize = producer['transactional.id'] === null ? batchSize : transactionSize;
    const nextChange = Math.min(messages + 1, ...changesAt.filter((message) => message > next));
    for (; next < nextChange; next += unitSize)
      totalMs += intervalMs * Math.ceil(Math.min(unitSize, messages + 1 - next) / batchSize);
    lastMs = intervalMs;
  }
  return totalMs - lastMs;
}

export function hoursText(ms: number): string {
  const hours = Math.ceil((10 * ms) / HOUR_MS) / 10;
  return hours === 1 ? 'one hour' : `${hours.toLocaleString('en')} hours`;
}

/** Why this scenario cannot end within the limit, if its pauses alone show that. */
export function pauseProblem(scenario: Scenario, limitMs: number): string | undefined {
  const pauseMs = plannedPauseMs(scenario);
  if (pauseMs <= limitMs) return undefined;
  return `application.intervalMs: the pauses alone take ${hoursText(pauseMs)}, and the limit is ${hoursText(limitMs)}`;
}
