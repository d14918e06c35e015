import { topicIdOf } from './partition-keys';
import type { ConsumerMember, Holdings, PartitionKey } from './stored';

export interface Situation {
  assignmentEpoch: number;
  topicIds: ReadonlySet<string>;
  hasNewSubscription: boolean;
  /** What the member says it has, or null if it does not say. */
  owned: PartitionKey[] | null;
  /** What the group's members have, or have yet to give up. */
  isHeld(key: PartitionKey): boolean;
}

function where(holdings: Holdings, keeps: (key: PartitionKey) => boolean): Holdings {
  return new Map([...holdings].filter(([key]) => keeps(key)));
}

function stillOwnsAny(holdings: Holdings, { owned }: Situation): boolean {
  return holdings.size > 0 && (owned?.some((key) => holdings.has(key)) ?? true);
}

/**
 * Takes a member one step towards its target (KIP-848). First it gives up what it is to lose, under its old epoch. Then it
 * gets the new epoch, and each new partition once no other member holds that.
 */
export function reconcile(member: ConsumerMember, situation: Situation): ConsumerMember {
  const { assignmentEpoch, topicIds, isHeld } = situation;
  const mustWait = member.state === 'unrevoked' && stillOwnsAny(member.revoking, situation);
  if (mustWait || isReconciled(member, assignmentEpoch)) return withoutUnsubscribed(member, situation);

  const target = new Set(member.target.filter((key) => topicIds.has(topicIdOf(key))));
  const kept = where(member.assigned, (key) => target.has(key));
  const revoking = where(member.assigned, (key) => !target.has(key));
  const previousEpoch = member.epoch;
  if (stillOwnsAny(revoking, situation))
    return { ...member, state: 'unrevoked', previousEpoch, assigned: kept, revoking };

  const wanted = [...target].filter((key) => !kept.has(key));
  const gained = wanted.filter((key) => !isHeld(key) || member.revoking.has(key));
  return {
    ...member,
    state: gained.length < wanted.length ? 'unreleased' : 'stable',
    epoch: assignmentEpoch,
    previousEpoch,
    assigned: new Map([...kept, ...gained.map((key) => [key, assignmentEpoch] as const)]),
    revoking: new Map(),
  };
}

export function isReconciled({ state, epoch }: ConsumerMember, assignmentEpoch: number): boolean {
  return state === 'stable' && epoch === assignmentEpoch;
}

/** A member loses a topic as soon as it leaves it, without waiting for the next target. */
function withoutUnsubscribed(member: ConsumerMember, situation: Situation): ConsumerMember {
  const assigned = where(member.assigned, (key) => situation.topicIds.has(topicIdOf(key)));
  if (!situation.hasNewSubscription || assigned.size === member.assigned.size) return member;
  const revoking = new Map([...member.revoking, ...where(member.assigned, (key) => !assigned.has(key))]);
  const changed = { ...member, previousEpoch: member.epoch, assigned };
  return stillOwnsAny(revoking, situation) ? { ...changed, state: 'unrevoked', revoking } : changed;
}
