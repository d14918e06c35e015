import type { FaultBehaviour } from './fault';

export const crashConsumer: FaultBehaviour<'crash-consumer'> = () => ({ at: 'booking', act: () => 'crash' });
