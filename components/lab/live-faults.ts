import { Ban, Landmark, type LucideIcon, Power, Reply, ServerCrash, Unplug } from 'lucide-react';
import { newFault } from '@/components/faults/fault-kinds';
import { problemAt } from '@/components/settings/problem-text';
import type { ClusterOffer } from '@/lib/contract/socket';
import type { Translator } from '@/lib/i18n';
import type { faults } from '@/lib/i18n/en/faults';
import { LIMITS } from '@/lib/limits';
import { faultNeeds, isBrokerFault, needsAnswer } from '@/lib/scenario/rules';
import type { Fault, Scenario } from '@/lib/scenario/types';

export interface LiveFault {
  name: Exclude<keyof typeof faults.live, 'title' | 'more' | 'armed'>;
  fault: Fault;
  /** Only those that stand in the toolbar have one. */
  icon?: LucideIcon;
}

/** Well past the 100 ms by which KafkaJS may notice a timeout late. */
const PAST_TIMEOUT_MS = 500;
const FOLLOWERS_AWAY_MS = 5000;

export function liveFaults({ producer, consumer }: Scenario): LiveFault[] {
  const ms = Math.min(producer['request.timeout.ms'] + PAST_TIMEOUT_MS, LIMITS.durationMs);
  const aborts = producer['transactional.id'] !== null && !consumer;
  return [
    { name: 'loseAck', fault: newFault('lose-ack'), icon: Reply },
    { name: 'loseRequest', fault: newFault('lose-request'), icon: Unplug },
    { name: 'delayAck', fault: newFault('delay-ack', { ms }) },
    { name: 'delayRequest', fault: newFault('delay-request', { ms }) },
    { name: 'reject', fault: newFault('reject') },
    { name: 'failAfterWrite', fault: newFault('fail-after-write') },
    { name: 'outage', fault: newFault('outage') },
    { name: 'loseCommitAck', fault: newFault('lose-ack', { request: 'end-txn' }) },
    { name: 'loseCommit', fault: newFault('lose-request', { request: 'end-txn' }) },
    { name: 'crashProducer', fault: newFault('crash-producer'), icon: Power },
    { name: 'crashBeforeSend', fault: newFault('crash-producer', { when: 'before-send' }) },
    { name: 'crashAfterSuccess', fault: newFault('crash-producer', { when: 'after-success' }) },
    { name: 'zombie', fault: newFault('zombie-producer') },
    { name: 'abort', fault: newFault('abort-transaction'), icon: aborts ? Ban : undefined },
    { name: 'crashConsumer', fault: newFault('crash-consumer'), icon: consumer && Landmark },
    { name: 'crashLeader', fault: newFault('crash-leader'), icon: ServerCrash },
    { name: 'crashLeaderBeforeAck', fault: newFault('crash-leader', { when: 'before-ack' }) },
    { name: 'stall', fault: newFault('stall-replication') },
    { name: 'stopFollowers', fault: newFault('stop-followers', { ms: FOLLOWERS_AWAY_MS }) },
  ];
}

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
