import { type FaultBehaviour, onTheWay } from './fault';

export const delayAck: FaultBehaviour<'delay-ack'> = (fault, context) =>
  onTheWay(fault, () => ({ onAnswer: () => context.delayFor(fault, fault.ms).then(() => 'deliver') }));
