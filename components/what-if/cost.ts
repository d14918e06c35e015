import type { Socket } from 'socket.io-client';
import { connection } from '@/components/run/connection';
import type { RunError } from '@/components/run/run-follower';
import { lazily, Store, useStore } from '@/components/shell/store';
import type { CostClientMessages, CostServerMessages } from '@/lib/cost/messages';
import { type Conditions, type CostProgress, type CostResult, DEFAULT_CONDITIONS } from '@/lib/cost/types';
import type { ClusterKind } from '@/lib/events/types';

interface CostState {
  conditions: Conditions;
  /** The newest first. */
  results: CostResult[];
  /** Set while Apache Kafka is being timed. */
  progress?: CostProgress;
  error?: RunError;
}

const socket = (): Socket<CostServerMessages, CostClientMessages> =>
  connection().socket as unknown as ReturnType<typeof socket>;

const cost = lazily(() => {
  const store = new Store<CostState>({ conditions: DEFAULT_CONDITIONS, results: [] });
  socket().on('cost-progress', (progress) => store.update({ progress }));
  return store;
});

export function useCost(): CostState {
  return useStore(cost());
}

export function setConditions(conditions: Conditions): void {
  cost().update({ conditions, error: undefined });
}

/** On the embedded cluster it only counts, which nobody asked for, so a refusal goes unsaid. */
export async function measure(cluster: ClusterKind): Promise<void> {
  const timed = cluster !== 'embedded';
  if (timed) cost().update({ progress: { round: 0, rounds: 0 }, error: undefined });
  const reply = await socket()
    .emitWithAck('cost', { cluster, conditions: cost().get().conditions })
    .catch(() => ({ ok: false, error: { code: 'disconnected', message: '' } }) as const);
  if (reply.ok) cost().update({ results: [reply.value, ...cost().get().results] });
  if (timed)
    cost().update({
      progress: undefined,
      error: reply.ok || reply.error.code === 'cancelled' ? undefined : reply.error,
    });
}

export function cancelMeasurement(): void {
  socket().emit('cost-cancel');
}
