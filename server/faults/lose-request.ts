import { type FaultBehaviour, onTheWay } from './fault';

export const loseRequest: FaultBehaviour<'lose-request'> = (fault) => onTheWay(fault, () => 'cut');
