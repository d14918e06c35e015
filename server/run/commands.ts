import type { RunCommand } from '@/lib/contract/socket';
import { LIMITS } from '@/lib/limits';
import { changeTo } from '@/lib/scenario/changes';
import { parseScenario } from '@/lib/scenario/parse';
import { ScenarioError } from '@/lib/scenario/problem';
import { isBrokerFault, needsAnswer } from '@/lib/scenario/rules';
import type { FaultAction, Scenario, Settings } from '@/lib/scenario/types';
import type { FaultPlan } from '@/server/faults/fault-plan';
import { CommandError } from './errors';
import type { LiveSettings } from './live-settings';

export interface CommandTargets {
  scenario: Scenario;
  plan: FaultPlan;
  settings: LiveSettings;
  brokerFaults: boolean;
  ownClient: boolean;
  stop(): void;
}

/** A live command is held to the same rules as a file, because the run it is recorded in must be valid. */
function checked(scenario: unknown, ownClient = false): Scenario {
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
  const { topic, consumer } = scenario;
  const [fault] = checked(
    {
      topic,
      consumer,
      ...settings.upcoming,
      faults: [{ ...written, message: 1 }],
    },
    ownClient,
  ).faults;
  if (!fault) throw new CommandError('No fault was given.');
  if (needsAnswer(fault) && settings.upcoming.producer.acks === 0) {
    throw new CommandError('With acks=0 there is no answer for this fault to hit.');
  }
  if (isBrokerFault(fault) && !brokerFaults) throw new CommandError('This run cannot take broker faults.');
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
export function carryOut(command: Exclude<RunCommand, { type: 'cancel' }>, targets: CommandTargets): void {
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
    plan.press(command.type === 'hold' ? 'hold' : pressedFault(command.fault, targets));
  }
}
