import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { TimedCommand } from './job';
import type { Observers } from './simulator';
import { SimulatorPool } from './simulator-pool';

export interface SimulationOptions extends Observers {
  /** Which of the orders that the network may take, for the scenario's seed. */
  order?: number;
  /** Every event before a command's time is the same as without it. */
  commands?: TimedCommand[];
  /** On the run's own clock. */
  limitMs?: number;
}

/** The cores are the process's, so all its runs share one pool. */
export const simulators: SimulatorPool = new SimulatorPool();

/** A planned run of KafkaJS on the embedded cluster, on a virtual clock. Rejects with a NotJudgedError if there is no verdict. */
export function simulate(scenario: Scenario, options: SimulationOptions = {}): Promise<RunResult> {
  const { order = 0, commands = [], limitMs = LIMITS.simulatedMs, ...observers } = options;
  const wantsEvents = observers.onEvent !== undefined;
  return simulators.run({ scenario, order, commands, limitMs, wantsEvents }, observers);
}
