import type { FaultBehaviour } from './fault';

export const delayRequest: FaultBehaviour<'delay-request'> = ({ ms }, { delay }) => ({
  at: 'request',
  act: () => delay(ms).then(() => 'forward'),
});
