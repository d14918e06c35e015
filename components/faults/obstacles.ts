import { problemAt } from '@/components/settings/problem-text';
import type { ClusterOffer } from '@/lib/contract/socket';
import type { Translator } from '@/lib/i18n';
import { faultNeeds, isBrokerFault, needsAnswer } from '@/lib/scenario/rules';
import type { Fault, Scenario } from '@/lib/scenario/types';

export function clusterObstacle(
  t: Translator,
  fault: Fault,
  cluster: ClusterOffer | undefined,
): string | undefined {
  return isBrokerFault(fault) && cluster?.brokerFaults === false
    ? t('faults.obstacle.no-broker-faults')
    : undefined;
}

/** Why this fault could not fire with these settings on this cluster, if so. */
export function obstacleTo(
  t: Translator,
  fault: Fault,
  scenario: Scenario,
  cluster: ClusterOffer | undefined,
): string | undefined {
  const unanswered =
    needsAnswer(fault) && scenario.producer.acks === 0 ? t('faults.obstacle.no-ack') : undefined;
  return (
    clusterObstacle(t, fault, cluster) ??
    problemAt(t, faultNeeds(fault, { ...scenario, changes: [] })) ??
    unanswered
  );
}
