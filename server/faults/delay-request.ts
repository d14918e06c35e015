import { type FaultBehaviour, onTheWay } from './fault';

export const delayRequest: FaultBehaviour<'delay-request'> = (fault, context) =>
  onTheWay(fault, () => context.delayFor(fault, fault.ms).then(() => 'forward'));
