import type { FaultBehaviour } from './fault';

export const failAfterWrite: FaultBehaviour<'fail-after-write'> = ({ error }) => ({
  at: 'request',
  act: () => ({ onAnswer: () => ({ error }) }),
});
