import type { FaultBehaviour } from './fault';

export const delayAck: FaultBehaviour<'delay-ack'> = ({ ms }, { delay }) => ({
  at: 'request',
  act: () => ({ onAnswer: () => delay(ms).then(() => 'deliver') }),
});
