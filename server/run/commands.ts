import type { LiveCommand } from '@/lib/contract/socket';
import type { FaultAction } from '@/lib/core/faults/catalogue';
import { obstacleTo } from '@/lib/core/faults/obstacles';
import { changeTo } from '@/lib/core/scenario/changes';
import { parseScenario } from '@/lib/core/scenario/parse';
import { ScenarioError } from '@/lib/core/scenario/problem';
import type { Reach } from '@/lib/core/scenario/rules';
import type { Scenario, Settings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { FaultPlan } from '@/server/faults/fault-plan';
import type { LiveSettings } from '@/server/participants/live-settings';

/** A live command that does not suit the run. The run itself goes on. */
export class CommandError extends Error {
  override readonly name = 'CommandError';
}

export interface CommandTargets {
  scenario: Scenario;
  plan: FaultPlan;
  settings: LiveSettings;
  brokerFaults: boolean;
  ownClient: Reach | undefined;
  stop(): void;
}

/** A live command is held to the same rules as a file, because the run it is recorded in must be valid. */
function checked(scenario: unknown, ownClient?: Reach): Scenario {
  try {
    return parseScenario(scenario, { endless: true, ownClient });
  } catch (error) {
    throw error instanceof ScenarioError ? new CommandError(error.message) : error;
  }
}

function pressedFault(
  written: object,
  { scenario, settings, brokerFaults, ownClient }: CommandTargets,
): FaultAction {
  const { topic, consumer, client } = scenario;
  const faults = [{ ...written, message: 1 }];
  const [fault] = checked({ client, topic, consumer, ...settings.upcoming, faults }, ownClient).faults;
  if (!fault) throw new CommandError('No fault was given.');
  const obstacle = obstacleTo(fault, { ...scenario, ...settings.upcoming }, { brokerFaults });
  if (obstacle === 'needs-ack')
    throw new CommandError('With acks=0 there is no answer for this fault to hit.');
  if (obstacle === 'no-broker-faults') throw new CommandError('This run cannot take broker faults.');
  return fault;
}

function changedSettings(
  { producer, application, network }: Settings,
  { scenario }: CommandTargets,
): Settings {
  const wanted = checked({ producer, application: { ...application, messages: 1 }, network });
  checked({ ...scenario, changes: [changeTo(scenario, wanted, 1)], faults: [] });
  return { producer: wanted.producer, application: wanted.application, network: wanted.network };
}

function refuseAtLimit(count: number, limit: number, what: string, { stop }: CommandTargets): void {
  if (count < limit) return;
  stop();
  throw new CommandError(`A run takes at most ${limit.toLocaleString('en')} ${what}, so it stops here.`);
}

/** Throws a CommandError if the command does not suit the run. */
export function carryOut(command: LiveCommand, targets: CommandTargets): void {
  const { plan, settings } = targets;
  if (command.type === 'stop') targets.stop();
  else if (command.type === 'decide') {
    const refusal = plan.breakpoint.decide(command.request, command.choice);
    if (refusal) throw new CommandError(refusal);
  } else if (command.type === 'change') {
    if (targets.ownClient) throw new CommandError("The client's settings are its own.");
    refuseAtLimit(settings.changeCount, LIMITS.changes, 'changes', targets);
    settings.request(changedSettings(command.settings, targets));
  } else {
    refuseAtLimit(plan.size, LIMITS.faults, 'faults', targets);
    if (command.type === 'hold-commit' && !targets.scenario.consumer)
      throw new CommandError('This run has no consumer.');
    plan.press(command.type === 'press' ? pressedFault(command.fault, targets) : command.type);
  }
}
