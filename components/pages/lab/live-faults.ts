import { Ban, Landmark, type LucideIcon, Power, Reply, ServerCrash, Unplug } from 'lucide-react';
import { FAULT_KINDS, type FaultButton, traitsOf } from '@/lib/core/faults/catalogue';
import { newFault } from '@/lib/core/faults/schema';
import type { Fault, Scenario } from '@/lib/core/scenario/types';

export interface LiveFault {
  name: FaultButton;
  fault: Fault;
  /** Only those that stand in the toolbar have one. */
  icon?: LucideIcon;
}

export function liveFaults(scenario: Scenario): LiveFault[] {
  const { producer, consumer } = scenario;
  const icons: { [Name in FaultButton]?: LucideIcon } = {
    loseAck: Reply,
    loseRequest: Unplug,
    crashProducer: Power,
    abort: producer['transactional.id'] !== null && !consumer ? Ban : undefined,
    crashConsumer: consumer && Landmark,
    crashLeader: ServerCrash,
  };
  return FAULT_KINDS.flatMap((kind) => {
    const buttons = Object.entries(traitsOf({ kind }).buttons(scenario)) as [FaultButton, object][];
    return buttons.map(([name, options]) => ({ name, fault: newFault(kind, options), icon: icons[name] }));
  });
}
