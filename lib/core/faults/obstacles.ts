import type { RequestKind, Scenario } from '@/lib/core/scenario/types';
import { type FaultAction, type FaultKind, traitsOf } from './catalogue';

/** What the settings lack. A scenario with such a fault is invalid. */
export type Lack = 'needs-transaction' | 'needs-consumer' | 'needs-followers';

export type Obstacle = Lack | 'needs-ack' | 'no-broker-faults';

type SetUp = Pick<Scenario, 'producer' | 'topic' | 'consumer'> & Partial<Pick<Scenario, 'changes'>>;

export function isBrokerFault(fault: { kind: FaultKind }): boolean {
  return traitsOf(fault).target === 'broker';
}

/** It hits a member of the group, or one of its commits. */
export function hitsConsumer(fault: { kind: FaultKind; request?: RequestKind }): boolean {
  return traitsOf(fault).target === 'consumer' || fault.request === 'offset-commit';
}

/** Such a fault happens inside the bank's own applications, so it cannot hit a client of the user's. */
export function needsBank(fault: FaultAction): boolean {
  return traitsOf(fault).needs?.(fault).bank === true;
}

/** It kills, freezes, starts or ends an application, so acklab must have started that. */
export function hitsProcess(fault: { kind: FaultKind }): boolean {
  const { target } = traitsOf(fault);
  return target === 'producer' || target === 'consumer';
}

export function needsAck(fault: FaultAction): boolean {
  const { target, needs } = traitsOf(fault);
  return !hitsConsumer(fault) && (target === 'answer' || needs?.(fault).ack === true);
}

export function followersNeeded(fault: FaultAction): number {
  return traitsOf(fault).needs?.(fault).followers ?? 0;
}

export function lackOf(
  fault: FaultAction,
  { producer, topic, consumer, changes = [] }: SetUp,
): Lack | undefined {
  const { needs } = traitsOf(fault);
  const endsTransaction = needs?.(fault).transaction || ('request' in fault && fault.request === 'end-txn');
  const producers = [producer, ...changes.map((change) => change.producer)];
  if (endsTransaction && !producers.some((one) => one?.['transactional.id'])) return 'needs-transaction';
  if (hitsConsumer(fault) && !consumer) return 'needs-consumer';
  return followersNeeded(fault) >= topic['replication.factor'] ? 'needs-followers' : undefined;
}

/** A cluster that is not known yet refuses nothing. */
export function clusterRefuses(
  faults: FaultAction[],
  cluster: { brokerFaults: boolean } | undefined,
): boolean {
  return cluster?.brokerFaults === false && faults.some(isBrokerFault);
}

/** Why the fault could not fire with these settings on this cluster. What no setting can lift comes first. */
export function obstacleTo(
  fault: FaultAction,
  { producer, topic, consumer }: SetUp,
  cluster?: { brokerFaults: boolean },
): Obstacle | undefined {
  if (clusterRefuses([fault], cluster)) return 'no-broker-faults';
  const unanswered = producer.acks === 0 && needsAck(fault) ? 'needs-ack' : undefined;
  return lackOf(fault, { producer, topic, consumer }) ?? unanswered;
}
