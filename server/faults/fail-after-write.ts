import { type FaultBehaviour, onTheWay } from './fault';

export const failAfterWrite: FaultBehaviour<'fail-after-write'> = (fault) =>
  onTheWay(fault, () => ({ onAnswer: () => ({ error: fault.error }) }));
