import { useServer } from '@/components/run/connection';
import type { ClusterKind } from '@/lib/events/types';
import type { Step } from '@/lib/lessons/types';
import { isBrokerFault } from '@/lib/scenario/rules';

/** A step that breaks a broker falls back on the embedded cluster where the chosen one does not allow that. */
export function useClusterFor(): (step: Step) => ClusterKind {
  const { cluster } = useServer();
  return ({ scenario }) =>
    cluster && (cluster.brokerFaults || !scenario.faults.some(isBrokerFault)) ? cluster.kind : 'embedded';
}
