import { type FaultBehaviour, onMember } from './fault';

export const addConsumer: FaultBehaviour<'add-consumer'> = () =>
  onMember('taken', ({ addMember }) => addMember());
