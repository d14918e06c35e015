import type { FaultBehaviour } from './fault';

export const abortTransaction: FaultBehaviour<'abort-transaction'> = () => ({
  at: 'before-commit',
  act: () => 'abort',
});
