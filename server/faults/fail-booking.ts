import type { FaultBehaviour } from './fault';

export const failBooking: FaultBehaviour<'fail-booking'> = () => ({ at: 'booking', act: () => 'fail' });
