import { type FaultBehaviour, onMember } from './fault';

export const slowBooking: FaultBehaviour<'slow-booking'> = ({ ms }) =>
  onMember('booking', ({ takeTime }) => takeTime(ms));
