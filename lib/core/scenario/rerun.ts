import type { Scenario } from './types';

/**
 * A stream may stop before a planned fault or change. Its result still lists them, so that fault indexes hold;
 * to be valid as a planned run it has to lose them. A fault by probability is seeded by its index, so when one
 * follows, the unreached fault keeps its place as one that never fires.
 */
export function rerunnable(scenario: Scenario): Scenario {
  const reached = ({ message = 0 }: { message?: number }): boolean =>
    message <= scenario.application.messages;
  const lastSeeded = scenario.faults.findLastIndex((fault) => fault.probability !== undefined);
  const faults = scenario.faults.flatMap((fault, index) => {
    if (reached(fault)) return [fault];
    const { message: _unreached, ...rest } = fault;
    return index < lastSeeded ? [{ ...rest, probability: 0 }] : [];
  });
  return { ...scenario, faults, changes: scenario.changes.filter(reached) };
}
