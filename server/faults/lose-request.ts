import type { FaultBehaviour } from './fault';

export const loseRequest: FaultBehaviour<'lose-request'> = () => ({ at: 'request', act: () => 'cut' });
