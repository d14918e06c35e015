import { type FaultBehaviour, onTheWay } from './fault';

export const loseAck: FaultBehaviour<'lose-ack'> = (fault) =>
  onTheWay(fault, () => ({ onAnswer: () => 'cut' }));
