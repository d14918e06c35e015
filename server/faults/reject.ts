import { type FaultBehaviour, onTheWay } from './fault';

export const reject: FaultBehaviour<'reject'> = (fault) => onTheWay(fault, () => ({ error: fault.error }));
