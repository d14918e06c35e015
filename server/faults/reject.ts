import type { FaultBehaviour } from './fault';

export const reject: FaultBehaviour<'reject'> = ({ error }) => ({ at: 'request', act: () => ({ error }) });
