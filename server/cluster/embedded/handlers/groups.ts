import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { DeleteGroups } from '@/server/wire/generated/delete-groups';
import { Heartbeat } from '@/server/wire/generated/heartbeat';
import { JoinGroup } from '@/server/wire/generated/join-group';
import { LeaveGroup } from '@/server/wire/generated/leave-group';
import { SyncGroup } from '@/server/wire/generated/sync-group';
import type { Group } from '../coordinators/group';
import { SETTINGS } from '../settings';
import { type Broker, handler } from './handler';

/** The group, or the error code. */
function groupOn({ id, cluster }: Broker, groupId: string, create = false): Group | number {
  if (groupId === '') return ERROR_CODES.INVALID_GROUP_ID;
  const coordinator = cluster.groups.on(id);
  if (!coordinator) return ERROR_CODES.NOT_COORDINATOR;
  return create ? coordinator.open(groupId) : (coordinator.find(groupId) ?? ERROR_CODES.UNKNOWN_MEMBER_ID);
}

export const joinGroup = handler(JoinGroup, 5, (request, broker, version) => {
  const { memberId, sessionTimeoutMs } = request;
  if (request.groupInstanceId !== null) return { memberId, errorCode: ERROR_CODES.UNSUPPORTED_VERSION };
  if (sessionTimeoutMs < SETTINGS.minSessionTimeoutMs || sessionTimeoutMs > SETTINGS.maxSessionTimeoutMs) {
    return { memberId, errorCode: ERROR_CODES.INVALID_SESSION_TIMEOUT };
  }
  const group = groupOn(broker, request.groupId, memberId === '');
  return typeof group === 'number' ? { memberId, errorCode: group } : group.join(request, version);
});

export const syncGroup = handler(SyncGroup, 3, (request, broker) => {
  const group = groupOn(broker, request.groupId);
  return typeof group === 'number' ? { errorCode: group } : group.sync(request);
});

export const heartbeat = handler(Heartbeat, 3, (request, broker) => {
  const group = groupOn(broker, request.groupId);
  return { errorCode: typeof group === 'number' ? group : group.heartbeat(request) };
});

export const leaveGroup = handler(LeaveGroup, 3, (request, broker, version) => {
  const group = groupOn(broker, request.groupId);
  if (typeof group === 'number' && group !== ERROR_CODES.UNKNOWN_MEMBER_ID) return { errorCode: group };
  const leave = (memberId: string): number => (typeof group === 'number' ? group : group.leave(memberId));
  if (version < 3) return { errorCode: leave(request.memberId) };
  return { members: request.members.map((member) => ({ ...member, errorCode: leave(member.memberId) })) };
});

export const deleteGroups = handler(DeleteGroups, 1, async ({ groupIds }, { id, cluster }) => ({
  groups: await Promise.all(
    groupIds.map(async (groupId) => ({
      groupId,
      errorCode: (await cluster.groups.on(id)?.deleteGroup(groupId)) ?? ERROR_CODES.NOT_COORDINATOR,
    })),
  ),
}));
