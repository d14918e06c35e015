import { type FaultBehaviour, onMember } from './fault';

export const removeConsumer: FaultBehaviour<'remove-consumer'> = ({ ms }) =>
  onMember('taken', ({ shutDown }) => shutDown(ms));
