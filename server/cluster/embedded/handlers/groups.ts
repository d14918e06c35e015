import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { RequestOf } from '@/server/wire/api';
import { ConsumerGroupHeartbeat } from '@/server/wire/generated/consumer-group-heartbeat';
import { Heartbeat } from '@/server/wire/generated/heartbeat';
import { JoinGroup } from '@/server/wire/generated/join-group';
import { LeaveGroup } from '@/server/wire/generated/leave-group';
import { SyncGroup } from '@/server/wire/generated/sync-group';
import { ASSIGNORS, isAssignor } from '../groups/assignors';
import { EPOCH } from '../groups/consumer-group';
import type { ClassicProtocol } from '../groups/group';
import type { GroupCoordinator } from '../groups/group-coordinator';
import { compilePattern } from '../patterns';
import { type Refusal, refusal } from '../refusal';
import { SETTINGS } from '../settings';
import { type Broker, handler } from './handler';

/** The coordinator, or the error code. */
export function coordinatorOn({ id, cluster }: Broker, groupId: string): GroupCoordinator | number {
  return groupId === ''
    ? ERROR_CODES.INVALID_GROUP_ID
    : (cluster.groups.on(id) ?? ERROR_CODES.NOT_COORDINATOR);
}

function groupOn(broker: Broker, groupId: string): ClassicProtocol | number {
  const coordinator = coordinatorOn(broker, groupId);
  if (typeof coordinator === 'number') return coordinator;
  return coordinator.find(groupId)?.classicProtocol ?? ERROR_CODES.UNKNOWN_MEMBER_ID;
}

/**
 * JoinGroup: a rebalance timeout from version 1 (KIP-62), an id before the first join from 4 (KIP-394), static members
 * from 5 (KIP-345), the protocol's type from 7 (KIP-559), a static leader that need not assign from 9 (KIP-814).
 */
export const joinGroup = handler(JoinGroup, 9, async (request, broker, { version, clientId }) => {
  const { memberId, sessionTimeoutMs } = request;
  if (sessionTimeoutMs < SETTINGS.minSessionTimeoutMs || sessionTimeoutMs > SETTINGS.maxSessionTimeoutMs) {
    return { memberId, errorCode: ERROR_CODES.INVALID_SESSION_TIMEOUT };
  }
  const coordinator = coordinatorOn(broker, request.groupId);
  if (typeof coordinator === 'number') return { memberId, errorCode: coordinator };
  const rebalanceTimeoutMs = version === 0 ? sessionTimeoutMs : request.rebalanceTimeoutMs;
  const answer = await coordinator.join({
    ...request,
    rebalanceTimeoutMs,
    version,
    clientId: clientId ?? '',
  });
  return { protocolName: version >= 7 ? null : '', ...answer };
});

/** SyncGroup: static members from version 3 (KIP-345), the protocol's type and name from 5 (KIP-559). */
export const syncGroup = handler(SyncGroup, 5, (request, broker, { version }) => {
  if (version >= 5 && (request.protocolType === null || request.protocolName === null))
    return { errorCode: ERROR_CODES.INCONSISTENT_GROUP_PROTOCOL };
  const group = groupOn(broker, request.groupId);
  return typeof group === 'number' ? { errorCode: group } : group.sync(request);
});

/** Heartbeat: static members from version 3 (KIP-345). */
export const heartbeat = handler(Heartbeat, 4, (request, broker) => {
  const group = groupOn(broker, request.groupId);
  return { errorCode: typeof group === 'number' ? group : group.heartbeat(request) };
});

/** LeaveGroup: several members at once, and static ones, from version 3 (KIP-345). */
export const leaveGroup = handler(LeaveGroup, 5, (request, broker, { version }) => {
  const group = groupOn(broker, request.groupId);
  if (typeof group === 'number' && group !== ERROR_CODES.UNKNOWN_MEMBER_ID) return { errorCode: group };
  const members = version < 3 ? [{ memberId: request.memberId, groupInstanceId: null }] : request.members;
  const errorCodes = typeof group === 'number' ? members.map(() => group) : group.leave(members);
  if (version < 3) return { errorCode: errorCodes[0] };
  return { members: members.map((member, index) => ({ ...member, errorCode: errorCodes[index] })) };
});

/** ConsumerGroupHeartbeat (KIP-848): patterns, and member ids of the client's own making (KIP-1082), from version 1. */
export const consumerGroupHeartbeat = handler(
  ConsumerGroupHeartbeat,
  1,
  (request, { id, cluster }, { version, clientId }) =>
    checkHeartbeat(request, version) ??
    cluster.groups.on(id)?.heartbeat({ ...request, clientId: clientId ?? '' }) ?? {
      errorCode: ERROR_CODES.NOT_COORDINATOR,
    },
);

function checkHeartbeat(
  request: RequestOf<typeof ConsumerGroupHeartbeat>,
  version: number,
): Refusal | undefined {
  const { memberEpoch, serverAssignor, subscribedTopicRegex: pattern } = request;
  const joins = memberEpoch === EPOCH.join;
  const needsId = version >= 1 || memberEpoch > EPOCH.join || memberEpoch === EPOCH.leave;
  const flaws: [applies: boolean, text: string][] = [
    [needsId && request.memberId.trim() === '', "MemberId can't be empty."],
    [request.groupId.trim() === '', "GroupId can't be empty."],
    [request.instanceId?.trim() === '', "InstanceId can't be empty."],
    [request.rackId?.trim() === '', "RackId can't be empty."],
    [joins && request.rebalanceTimeoutMs === -1, 'A member must join with its RebalanceTimeoutMs.'],
    [joins && request.topicPartitions?.length !== 0, 'A member must join with empty TopicPartitions.'],
    [
      joins && (request.subscribedTopicNames ?? pattern) === null,
      'A member must join with topics or a pattern.',
    ],
    [memberEpoch === EPOCH.leaveForNow && request.instanceId === null, "InstanceId can't be null."],
    [memberEpoch < EPOCH.leaveForNow, 'MemberEpoch is invalid.'],
  ];
  const flaw = flaws.find(([applies]) => applies);
  if (flaw) return refusal('INVALID_REQUEST', flaw[1]);
  if (serverAssignor !== null && !isAssignor(serverAssignor))
    return refusal('UNSUPPORTED_ASSIGNOR', `The assignors are: ${Object.keys(ASSIGNORS).join(', ')}.`);
  if (pattern && memberEpoch >= EPOCH.join && !compilePattern(pattern))
    return refusal('INVALID_REGULAR_EXPRESSION', 'SubscribedTopicRegex is not a valid regular expression.');
  return undefined;
}
