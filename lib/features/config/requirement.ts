import {
  CONSUMER_GUARANTEES,
  type ConsumerGuarantee,
  type ProducerCheck,
  type RunningConsumerGuarantee,
  type RunningGuarantee,
} from './types';

export type Shortfall = 'weaker' | 'oneReplica';

const PROMISE_NO_LOSS: RunningGuarantee[] = ['at-least-once', 'idempotent', 'transactional'];

/** At-least-once is no better than at-most-once, because it can duplicate. */
export function meets(actual: string, required: RunningGuarantee): boolean {
  const stronger: Record<RunningGuarantee, RunningGuarantee[]> = {
    'no-guarantee': ['at-most-once', 'at-least-once', 'idempotent', 'transactional'],
    'at-most-once': ['idempotent', 'transactional'],
    'at-least-once': ['idempotent', 'transactional'],
    idempotent: ['transactional'],
    transactional: [],
  };
  return actual === required || stronger[required].some((guarantee) => guarantee === actual);
}

export function consumerMeets(actual: ConsumerGuarantee, required: RunningConsumerGuarantee): boolean {
  return CONSUMER_GUARANTEES.slice(CONSUMER_GUARANTEES.indexOf(required)).some((each) => each === actual);
}

/** Why a producer does not give what is required; null if it does. */
export function shortfallOf(
  { guarantee, topic }: ProducerCheck,
  required: RunningGuarantee,
): Shortfall | null {
  if (!meets(guarantee, required)) return 'weaker';
  return topic.replicationFactor === 1 && PROMISE_NO_LOSS.includes(required) ? 'oneReplica' : null;
}
