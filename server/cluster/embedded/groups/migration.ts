import {
  CONSUMER_PROTOCOL_TYPE,
  readAssignment,
  readSubscription,
  writeAssignment,
} from '@/server/wire/consumer-protocol';
import type { Controller } from '../replication/controller';
import { keysOfNamed, namedTopicsOf } from './partition-keys';
import type {
  ClassicMember,
  ClassicTerms,
  ConsumerMember,
  PartitionKey,
  StoredClassicGroup,
  StoredConsumerGroup,
} from './stored';
import { NEW_CONSUMER_GROUP, NEWCOMER, topicsSeenBy } from './targets';
import { selectProtocol } from './vote';

// A group changes its protocol while its members run, as a deployment replaces them one by one (KIP-848).

export function subscriptionOf({
  protocols,
}: Pick<ClassicTerms, 'protocols'>): ReturnType<typeof readSubscription> {
  return protocols[0] ? readSubscription(protocols[0].metadata) : null;
}

/** In the version that the member subscribed with. */
export function assignmentFor(
  terms: ClassicTerms,
  keys: Iterable<PartitionKey>,
  controller: Controller,
): Buffer {
  return writeAssignment(subscriptionOf(terms)?.version ?? 0, {
    assignedPartitions: namedTopicsOf(keys, controller),
  });
}

function upgradedMember(member: ClassicMember, epoch: number, controller: Controller): ConsumerMember | null {
  const { memberId, groupInstanceId, clientId, rebalanceTimeoutMs, sessionTimeoutMs, protocols } = member;
  const subscription = subscriptionOf(member);
  const assignment =
    member.assignment.length === 0
      ? { assignedPartitions: [], userData: null }
      : readAssignment(member.assignment);
  if (!subscription || !assignment || assignment.userData?.length) return null;
  const target = keysOfNamed(assignment.assignedPartitions, controller);
  return {
    ...NEWCOMER,
    memberId,
    groupInstanceId,
    clientId,
    rebalanceTimeoutMs,
    rackId: subscription.rackId,
    topicNames: [...new Set(subscription.topics)].sort(),
    epoch,
    previousEpoch: epoch,
    assigned: new Map(target.map((key) => [key, epoch])),
    target,
    classic: { sessionTimeoutMs, protocols },
  };
}

/** Null unless its members are consumers, and their assignor keeps no data of its own. */
export function upgraded(classic: StoredClassicGroup, controller: Controller): StoredConsumerGroup | null {
  const { generationId: epoch } = classic;
  if (classic.members.length === 0) return NEW_CONSUMER_GROUP;
  const members = classic.members.flatMap((member) => upgradedMember(member, epoch, controller) ?? []);
  if (classic.protocolType !== CONSUMER_PROTOCOL_TYPE || members.length < classic.members.length) return null;
  const byId = new Map(members.map((member) => [member.memberId, member]));
  const group = { ...NEW_CONSUMER_GROUP, groupEpoch: epoch, assignmentEpoch: epoch, members: byId };
  return { ...group, topicsSeen: topicsSeenBy(group, controller) };
}

export function downgraded(group: StoredConsumerGroup, controller: Controller): StoredClassicGroup {
  const members = [...group.members.values()].flatMap(
    ({ memberId, groupInstanceId, clientId, rebalanceTimeoutMs, classic, target }) =>
      classic
        ? {
            memberId,
            groupInstanceId,
            clientId,
            rebalanceTimeoutMs,
            ...classic,
            assignment: assignmentFor(classic, target, controller),
          }
        : [],
  );
  return {
    kind: 'classic',
    generationId: group.groupEpoch,
    protocolType: CONSUMER_PROTOCOL_TYPE,
    protocolName: selectProtocol(members),
    leaderId: members[0]?.memberId ?? '',
    members,
  };
}
