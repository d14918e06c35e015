import type { Overlay } from '@/lib/core/scenario/overlay';
import type { Rerun } from './rerun';

/** What a cure needs besides its own settings, so that the same faults do not do the same harm in another way. */
export type Precaution = (rerun: Rerun) => Overlay | false;

/** A client may lose part of a send that goes to several brokers when it retries. */
export const onePartitionASend: Precaution = (rerun) =>
  rerun.mustAvoid('message-never-sent') &&
  rerun.scenario.topic.partitions > 1 &&
  rerun.application.keys !== 1 && { application: { batchSize: 1 } };

const oneSendAtATime: Precaution = (rerun) =>
  rerun.mustAvoid('sequence-reused', 'sequence-changed') &&
  rerun.producer['transactional.id'] === null && { application: { awaitEachSend: true } };

const fixedPartition: Precaution = (rerun) => {
  const { partitions } = rerun.scenario.topic;
  const keys = rerun.application.keys || partitions;
  return rerun.mustAvoid('repartitioned-retry') && partitions > 1 && { application: { keys } };
};

/** What a client with these defects needs for its idempotence to hold. */
export const CAREFUL_SENDING: Precaution[] = [oneSendAtATime, fixedPartition, onePartitionASend];

export function ifIdempotent(precaution: Precaution): Precaution {
  return (rerun) => rerun.producer['enable.idempotence'] && precaution(rerun);
}

export function ifLost(precaution: Precaution): Precaution {
  return (rerun) => rerun.anomaly === 'log.lost' && precaution(rerun);
}

export const enoughRetries: Precaution = ({ enoughRetries: retries, laterDeadlineMs }) => ({
  producer: { retries, ...(laterDeadlineMs && { 'delivery.timeout.ms': laterDeadlineMs }) },
});

/** After an error such a client reuses the sequence number, unless the producer is replaced. */
export function reusesSequence(rerun: Rerun): boolean {
  return rerun.mustAvoid('sequence-reused') && rerun.producer['enable.idempotence'] && rerun.anySendFailed;
}

export function takesLoneWrites({ scenario: { topic } }: Rerun): boolean {
  return topic['min.insync.replicas'] < 2 && topic['replication.factor'] > 1;
}

function mayDieAlone(rerun: Rerun): boolean {
  const wasAlone = rerun.evidence.view.timeline
    .surroundings('leadership')
    .some(({ isr }) => isr.length === 1);
  return wasAlone && rerun.meets('crash-leader') && rerun.scenario.topic['unclean.leader.election.enable'];
}

export const AGAINST_LOSS: Precaution[] = [
  ({ producer }) => producer.acks !== 'all' && { producer: { acks: 'all' } },
  (rerun) => rerun.producer.acks !== 'all' && rerun.producer.retries === 0 && enoughRetries(rerun),
  // A resend that fails as well leaves the same trap, so the retries must last.
  (rerun) =>
    reusesSequence(rerun) && rerun.retriesNeeded > 2 * rerun.producer.retries + 1 && enoughRetries(rerun),
  (rerun) => takesLoneWrites(rerun) && mayDieAlone(rerun) && { topic: { 'min.insync.replicas': 2 } },
  ...CAREFUL_SENDING.map(ifIdempotent),
  onePartitionASend,
  (rerun) => reusesSequence(rerun) && { application: { onError: 'restart' } },
  (rerun) => rerun.meets('crash-producer') && { application: { source: 'outbox' } },
];
