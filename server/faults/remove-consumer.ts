import { type FaultBehaviour, onMember } from './fault';

export const removeConsumer: FaultBehaviour<'remove-consumer'> = ({ ms }) =>
  onMember('taken', ({ shutDown }, message) => shutDown(ms, message));
