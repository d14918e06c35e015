import type { FaultBehaviour } from './fault';

export const loseAck: FaultBehaviour<'lose-ack'> = () => ({
  at: 'request',
  act: () => ({ onAnswer: () => 'cut' }),
});
