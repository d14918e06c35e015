import { type FaultBehaviour, onMember } from './fault';

export const pauseConsumer: FaultBehaviour<'pause-consumer'> = ({ ms }) =>
  onMember('taken', ({ freeze }, message) => freeze(ms, message));
