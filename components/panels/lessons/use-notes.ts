import { useServer } from '@/components/state/connection';
import { useSeat } from '@/components/state/seat';

/** Notes hold the solutions, so they are for a browser that may lead a room and has no seat in one. */
export function useMayReadNotes(): boolean {
  const { cluster, needsSecret } = useServer();
  const seated = useSeat(({ token, ended }) => token !== undefined && !ended);
  return cluster !== undefined && !needsSecret && !seated;
}
