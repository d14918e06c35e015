import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { ConsumerGroupDescribe } from '@/server/wire/generated/consumer-group-describe';
import { DeleteGroups } from '@/server/wire/generated/delete-groups';
import { DescribeGroups } from '@/server/wire/generated/describe-groups';
import { ListGroups } from '@/server/wire/generated/list-groups';
import { LOOPBACK } from '@/server/wire/sockets';
import { namedTopicsOf } from '../groups/partition-keys';
import { assignorOf } from '../groups/targets';
import { type Refusal, refusal } from '../refusal';
import { ALL_OPERATIONS } from '../settings';
import { handler } from './handler';

const { NOT_COORDINATOR } = ERROR_CODES;
const clientHost = `/${LOOPBACK}`;
const MEMBER_TYPE = { classic: 0, consumer: 1 };

function notFound(groupId: string, exists: boolean, type: string): Refusal {
  return refusal(
    'GROUP_ID_NOT_FOUND',
    exists ? `Group ${groupId} is not a ${type} group.` : `Group ${groupId} not found.`,
  );
}

/** ListGroups: by state from version 4 (KIP-518), by type from 5 (KIP-848). */
export const listGroups = handler(ListGroups, 5, ({ statesFilter, typesFilter }, { id, cluster }) => {
  const passes = (filter: string[], value: string): boolean =>
    filter.length === 0 || filter.some((wanted) => wanted.trim().toLowerCase() === value.toLowerCase());
  return {
    groups: (cluster.groups.on(id)?.list() ?? [])
      .filter(([, { state, type }]) => passes(statesFilter, state) && passes(typesFilter, type))
      .map(([groupId, { protocolType, state, type }]) => ({ groupId, protocolType, state, groupType: type })),
  };
});

/** DescribeGroups, for classic ones: static members from version 4 (KIP-345), an error for a missing group from 6 (KIP-1043). */
export const describeGroups = handler(DescribeGroups, 6, (request, { id, cluster }, { version }) => ({
  groups: request.groupIds.map((groupId) => {
    const coordinator = cluster.groups.on(id);
    if (!coordinator) return { groupId, errorCode: NOT_COORDINATOR };
    const group = coordinator.find(groupId);
    const authorizedOperations = request.includeAuthorizedOperations ? ALL_OPERATIONS.group : undefined;
    if (group?.type !== 'classic')
      return {
        groupId,
        state: 'Dead',
        ...(version >= 6 ? notFound(groupId, group !== undefined, 'classic') : { authorizedOperations }),
      };
    const { protocolType, protocolName, members } = group.snapshot();
    const isStable = group.state === 'Stable';
    return {
      groupId,
      state: group.state,
      protocolType,
      protocolData: isStable ? protocolName : '',
      members: members.map((member) => ({
        ...member,
        clientHost,
        metadata: isStable ? group.metadataOf(member) : undefined,
      })),
      authorizedOperations,
    };
  }),
}));

/** ConsumerGroupDescribe (KIP-848): each member's protocol from version 1 (KIP-1099). */
export const consumerGroupDescribe = handler(ConsumerGroupDescribe, 1, (request, { id, cluster }) => ({
  groups: request.groupIds.map((groupId) => {
    const coordinator = cluster.groups.on(id);
    if (!coordinator) return { groupId, errorCode: NOT_COORDINATOR };
    const group = coordinator.find(groupId);
    if (group?.type !== 'consumer') return { groupId, ...notFound(groupId, group !== undefined, 'consumer') };
    const stored = group.snapshot();
    const members = [...stored.members.values()].map((member) => ({
      memberId: member.memberId,
      instanceId: member.groupInstanceId,
      rackId: member.rackId,
      memberEpoch: member.epoch,
      clientId: member.clientId,
      clientHost,
      subscribedTopicNames: member.topicNames,
      subscribedTopicRegex: member.pattern,
      assignment: {
        topicPartitions: namedTopicsOf(
          [...member.assigned.keys(), ...member.revoking.keys()],
          cluster.controller,
        ),
      },
      targetAssignment: { topicPartitions: namedTopicsOf(member.target, cluster.controller) },
      memberType: member.classic ? MEMBER_TYPE.classic : MEMBER_TYPE.consumer,
    }));
    return {
      groupId,
      state: group.state,
      groupEpoch: stored.groupEpoch,
      assignmentEpoch: stored.assignmentEpoch,
      assignorName: assignorOf(stored),
      members,
      authorizedOperations: request.includeAuthorizedOperations ? ALL_OPERATIONS.group : undefined,
    };
  }),
}));

/** DeleteGroups (KIP-229). */
export const deleteGroups = handler(DeleteGroups, 2, async ({ groupIds }, { id, cluster }) => ({
  groups: await Promise.all(
    [...new Set(groupIds)].map(async (groupId) => ({
      groupId,
      errorCode: (await cluster.groups.on(id)?.deleteGroup(groupId)) ?? NOT_COORDINATOR,
    })),
  ),
}));
