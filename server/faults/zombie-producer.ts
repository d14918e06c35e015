import type { FaultBehaviour } from './fault';

export const zombieProducer: FaultBehaviour<'zombie-producer'> = () => ({
  at: 'before-send',
  act: () => 'freeze',
});
