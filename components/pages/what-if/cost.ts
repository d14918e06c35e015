import { create } from 'zustand';
import { NO_ANSWER, type RequestError, socket } from '@/components/state/socket';
import type { ClientId } from '@/lib/core/clients/types';
import type { ClusterKind } from '@/lib/core/events/types';
import {
  type Conditions,
  type CostProgress,
  type CostResult,
  DEFAULT_CONDITIONS,
} from '@/lib/features/cost/types';

interface CostState {
  client: ClientId;
  conditions: Conditions;
  /** The newest first. */
  results: CostResult[];
  /** Set while Apache Kafka is being timed. */
  progress?: CostProgress;
  error?: RequestError;
}

export const useCost = create<CostState>(() => ({
  client: 'kafkajs',
  conditions: DEFAULT_CONDITIONS,
  results: [],
}));

socket.on('cost-progress', (progress) => useCost.setState({ progress }));

export function setClient(client: ClientId): void {
  useCost.setState({ client, error: undefined });
}

export function setConditions(conditions: Conditions): void {
  useCost.setState({ conditions, error: undefined });
}

/** On the embedded cluster it only counts, which nobody asked for, so a refusal goes unsaid. */
export async function measure(cluster: ClusterKind): Promise<void> {
  const timed = cluster !== 'embedded';
  if (timed) useCost.setState({ progress: { round: 0, rounds: 0 }, error: undefined });
  const { client, conditions } = useCost.getState();
  const reply = await socket.emitWithAck('cost', { cluster, client, conditions }).catch(() => NO_ANSWER);
  if (reply.ok) useCost.setState({ results: [reply.value, ...useCost.getState().results] });
  if (timed)
    useCost.setState({
      progress: undefined,
      error: reply.ok || reply.error.code === 'cancelled' ? undefined : reply.error,
    });
}

export function cancelMeasurement(): void {
  socket.emit('cost-cancel');
}
