import {
  Ban,
  Landmark,
  type LucideIcon,
  Power,
  Reply,
  ServerCrash,
  Snowflake,
  Unplug,
  UserPlus,
} from 'lucide-react';
import { FAULT_KINDS, type FaultButton, traitsOf } from '@/lib/core/faults/catalogue';
import { newFault } from '@/lib/core/faults/schema';
import type { Fault, Scenario } from '@/lib/core/scenario/types';

export interface LiveFault {
  name: FaultButton;
  fault: Fault;
  /** Only those that stand in the toolbar have one. */
  icon?: LucideIcon;
}

type Toolbar = { [Name in FaultButton]?: LucideIcon };

const OF_THE_GROUP: Toolbar = {
  crashConsumer: Power,
  pauseConsumer: Snowflake,
  addConsumer: UserPlus,
};

function toolbarOf(scenario: Scenario, isOfGroup: boolean): Toolbar {
  const { producer, consumer } = scenario;
  if (isOfGroup) return OF_THE_GROUP;
  return {
    loseAck: Reply,
    loseRequest: Unplug,
    crashProducer: Power,
    abort: producer['transactional.id'] !== null && !consumer ? Ban : undefined,
    crashConsumer: consumer && Landmark,
    crashLeader: ServerCrash,
  };
}

export function liveFaults(scenario: Scenario, isOfGroup: boolean): LiveFault[] {
  const icons = toolbarOf(scenario, isOfGroup);
  return FAULT_KINDS.flatMap((kind) => {
    const buttons = Object.entries(traitsOf({ kind }).buttons(scenario)) as [FaultButton, object][];
    return buttons.map(([name, options]) => ({ name, fault: newFault(kind, options), icon: icons[name] }));
  });
}
