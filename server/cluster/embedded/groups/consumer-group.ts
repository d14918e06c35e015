import { isDeepStrictEqual } from 'node:util';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { RequestOf, ResponseDraft } from '@/server/wire/api';
import { CONSUMER_PROTOCOL_TYPE } from '@/server/wire/consumer-protocol';
import type { ConsumerGroupHeartbeat } from '@/server/wire/generated/consumer-group-heartbeat';
import type { PartitionName } from '../coordinators/transaction';
import { ClassicMembers } from './classic-members';
import { type CommitClaim, type Group, type GroupHost, identify, isAnonymous, staticMember } from './group';
import { keysOf, keysOfNamed, topicsOf } from './partition-keys';
import { isReconciled } from './reconciliation';
import { Roster } from './roster';
import type { ConsumerMember, PartitionKey, StoredConsumerGroup } from './stored';
import { subscribedNames } from './targets';

export const EPOCH = { join: 0, leave: -1, leaveForNow: -2 };
const FIRST_COMMIT_VERSION_WITH_EPOCH = 9;
const { NONE, ILLEGAL_GENERATION, STALE_MEMBER_EPOCH, UNKNOWN_MEMBER_ID } = ERROR_CODES;

export type HeartbeatRequest = RequestOf<typeof ConsumerGroupHeartbeat> & { clientId: string };
export type HeartbeatAnswer = ResponseDraft<typeof ConsumerGroupHeartbeat>;

/** A group of the `consumer` protocol (KIP-848): the coordinator assigns, and each member follows through its heartbeats. */
export class ConsumerGroup implements Group {
  readonly type = 'consumer';
  readonly protocolType = CONSUMER_PROTOCOL_TYPE;
  readonly classicProtocol: ClassicMembers;
  private readonly roster: Roster;

  constructor(
    private readonly host: GroupHost,
    stored: StoredConsumerGroup,
  ) {
    this.roster = new Roster(host, stored);
    this.classicProtocol = new ClassicMembers(host, this.roster);
  }

  get state(): string {
    const { members, groupEpoch, assignmentEpoch } = this.roster.group;
    if (members.size === 0) return 'Empty';
    if (groupEpoch > assignmentEpoch) return 'Assigning';
    return [...members.values()].every((member) => isReconciled(member, assignmentEpoch))
      ? 'Stable'
      : 'Reconciling';
  }

  snapshot(): StoredConsumerGroup {
    return this.roster.group;
  }

  /** A field that is null, or -1, is as it was in the member's last heartbeat. */
  heartbeat(request: HeartbeatRequest): HeartbeatAnswer {
    const {
      memberEpoch,
      rebalanceTimeoutMs,
      subscribedTopicNames: names,
      subscribedTopicRegex: pattern,
    } = request;
    if (memberEpoch < EPOCH.join) return this.leave(request);
    const owned = request.topicPartitions && keysOf(request.topicPartitions);
    const before = memberEpoch === EPOCH.join ? this.admit(request) : this.recognize(request);
    if (typeof before === 'number') return { errorCode: before };
    const member = this.roster.update(before, owned, {
      groupInstanceId: request.instanceId ?? before.groupInstanceId,
      clientId: request.clientId,
      rackId: request.rackId ?? before.rackId,
      rebalanceTimeoutMs: rebalanceTimeoutMs === -1 ? before.rebalanceTimeoutMs : rebalanceTimeoutMs,
      assignor: request.serverAssignor ?? before.assignor,
      topicNames: names ? [...new Set(names)].sort() : before.topicNames,
      pattern: pattern ?? before.pattern,
      classic: null,
    });
    // A member that says everything again may have missed an answer.
    const isFull = rebalanceTimeoutMs !== -1 && (names ?? pattern) !== null && owned !== null;
    const isNews = isFull || !isDeepStrictEqual(member.assigned, before.assigned);
    return {
      memberId: member.memberId,
      memberEpoch: member.epoch,
      heartbeatIntervalMs: this.host.pace().heartbeatIntervalMs,
      assignment: isNews ? { topicPartitions: topicsOf(member.assigned.keys()) } : null,
    };
  }

  /** An older epoch will do for a partition that the member has held ever since (KIP-1251). */
  checkCommit(claim: CommitClaim, partitions: PartitionName[]): number {
    const { members } = this.roster.group;
    const { generationId: epoch, transactional } = claim;
    if ((epoch < 0 && members.size === 0) || (transactional && isAnonymous(claim))) return NONE;
    const member = members.get(claim.memberId);
    if (!member) return UNKNOWN_MEMBER_ID;
    if (!transactional && !member.classic && claim.version < FIRST_COMMIT_VERSION_WITH_EPOCH)
      return ERROR_CODES.UNSUPPORTED_VERSION;
    if (epoch === member.epoch) return NONE;
    const keys = keysOfNamed(
      partitions.map(({ topic, partition }) => ({ name: topic, partitions: [partition] })),
      this.host.controller,
    );
    const hasHeld = (key: PartitionKey): boolean =>
      epoch >= (member.assigned.get(key) ?? member.revoking.get(key) ?? Number.POSITIVE_INFINITY);
    if (epoch < member.epoch && keys.every(hasHeld)) return NONE;
    return transactional || member.classic ? ILLEGAL_GENERATION : STALE_MEMBER_EPOCH;
  }

  checkOffsetFetch(memberId: string | null, epoch: number): number {
    if (memberId === null && epoch < 0) return NONE;
    const member = this.roster.group.members.get(memberId ?? '');
    if (!member) return UNKNOWN_MEMBER_ID;
    if (epoch === member.epoch) return NONE;
    return member.classic ? ILLEGAL_GENERATION : STALE_MEMBER_EPOCH;
  }

  isSubscribedTo(topic: string): boolean {
    const { group } = this.roster;
    return [...group.members.values()].some((member) => subscribedNames(group, member).includes(topic));
  }

  /** Nobody waits for another member here. */
  dismiss(_errorCode: number): void {}

  /** Unlike in the classic protocol, a static member's successor must wait until that one has left or expired. */
  private admit({ memberId, instanceId }: HeartbeatRequest): ConsumerMember | number {
    const predecessor = staticMember(this.roster.group.members, instanceId);
    if (predecessor && !predecessor.classic && predecessor.epoch !== EPOCH.leaveForNow)
      return ERROR_CODES.UNRELEASED_INSTANCE_ID;
    return this.roster.admit(memberId || this.host.newMemberId('member'), predecessor);
  }

  /** The epoch before will do, if the answer that raised it was lost and the member has nothing that is no longer its own. */
  private recognize({
    memberId,
    instanceId,
    memberEpoch,
    topicPartitions,
  }: HeartbeatRequest): ConsumerMember | number {
    const member = identify(this.roster.group.members, { memberId, groupInstanceId: instanceId });
    if (typeof member === 'number' || memberEpoch === member.epoch) return member;
    const missedAnswer = memberEpoch < member.epoch && memberEpoch === member.previousEpoch;
    const isOwn = (topic: NonNullable<typeof topicPartitions>[number]): boolean =>
      topicsOf(member.assigned.keys()).some(
        ({ topicId, partitions }) =>
          topicId === topic.topicId && topic.partitions.every((one) => partitions.includes(one)),
      );
    return missedAnswer && topicPartitions?.every(isOwn) ? member : ERROR_CODES.FENCED_MEMBER_EPOCH;
  }

  private leave({ memberId, instanceId, memberEpoch }: HeartbeatRequest): HeartbeatAnswer {
    const member = identify(this.roster.group.members, { memberId, groupInstanceId: instanceId });
    if (typeof member === 'number') return { errorCode: member };
    if (memberEpoch === EPOCH.leave) this.roster.remove([member]);
    else {
      // Its partitions wait for its successor until its session ends.
      const assigned = new Map([...member.assigned.keys()].map((key) => [key, 0]));
      this.roster.put({ ...member, epoch: memberEpoch, assigned, revoking: new Map() });
    }
    return { memberId, memberEpoch };
  }
}
