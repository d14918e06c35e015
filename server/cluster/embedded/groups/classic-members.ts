import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { CONSUMER_PROTOCOL_TYPE } from '@/server/wire/consumer-protocol';
import {
  type ClassicProtocol,
  FIRST_VERSION_WITH_INVITATION,
  type GroupHost,
  identify,
  identifyLeaver,
  type JoinAnswer,
  type JoinRequest,
  type MemberClaim,
  type SyncAnswer,
  type SyncRequest,
  staticMember,
} from './group';
import { assignmentFor, subscriptionOf } from './migration';
import { keysOfNamed } from './partition-keys';
import type { Roster } from './roster';
import type { ClassicTerms, ConsumerMember, MemberIdentity } from './stored';
import { isSpokenByAll } from './vote';

const { NONE, INCONSISTENT_GROUP_PROTOCOL, REBALANCE_IN_PROGRESS } = ERROR_CODES;

/**
 * The classic protocol within a `consumer` group (KIP-848). A join stands for the heartbeat that moves a member on. It is
 * answered at once and names no leader, since the coordinator assigns.
 */
export class ClassicMembers implements ClassicProtocol {
  constructor(
    private readonly host: GroupHost,
    private readonly roster: Roster,
  ) {}

  join(request: JoinRequest): JoinAnswer {
    const { roster, host } = this;
    const { groupInstanceId, protocolType, protocols, sessionTimeoutMs, rebalanceTimeoutMs, clientId } =
      request;
    const { members } = roster.group;
    const others = [...members.values()].flatMap(({ classic }) => classic ?? []);
    if (protocolType !== CONSUMER_PROTOCOL_TYPE || !protocols.some(({ name }) => isSpokenByAll(others, name)))
      return { errorCode: INCONSISTENT_GROUP_PROTOCOL };
    const isNew = request.memberId === '';
    const memberId = request.memberId || host.newMemberId('member');
    if (isNew && groupInstanceId === null && request.version >= FIRST_VERSION_WITH_INVITATION)
      return { errorCode: ERROR_CODES.MEMBER_ID_REQUIRED, memberId };
    const subscription = subscriptionOf(request);
    if (!subscription) return { errorCode: ERROR_CODES.UNKNOWN_SERVER_ERROR };
    const before =
      isNew || groupInstanceId === null
        ? roster.admit(memberId, staticMember(members, groupInstanceId))
        : identify(members, request);
    if (typeof before === 'number') return { errorCode: before };
    const member = roster.update(before, keysOfNamed(subscription.ownedPartitions, host.controller), {
      groupInstanceId: groupInstanceId ?? before.groupInstanceId,
      clientId,
      rackId: subscription.rackId || before.rackId,
      rebalanceTimeoutMs,
      topicNames: [...new Set(subscription.topics)].sort(),
      pattern: '',
      classic: { sessionTimeoutMs, protocols },
    });
    for (const met of ['join', 'sync'] as const) roster.clear(met, member);
    roster.expect('sync', member, rebalanceTimeoutMs);
    return { memberId, generationId: member.epoch, protocolType, protocolName: protocols[0]?.name };
  }

  sync(request: SyncRequest): SyncAnswer {
    const member = this.claimed(request);
    if (typeof member === 'number') return { errorCode: member };
    const { protocolType, protocolName } = request;
    const joinedWith = member.classic.protocols[0]?.name;
    if (
      (protocolType ?? CONSUMER_PROTOCOL_TYPE) !== CONSUMER_PROTOCOL_TYPE ||
      (protocolName ?? joinedWith) !== joinedWith
    )
      return { errorCode: INCONSISTENT_GROUP_PROTOCOL };
    if (member.epoch < this.roster.group.assignmentEpoch && member.state !== 'unrevoked')
      return { errorCode: this.callBack(member) };
    this.roster.clear('sync', member);
    this.roster.keepAlive(member);
    return {
      protocolType,
      protocolName,
      assignment: assignmentFor(member.classic, member.assigned.keys(), this.host.controller),
    };
  }

  heartbeat(claim: MemberClaim): number {
    const member = this.claimed(claim);
    if (typeof member === 'number') return member;
    const { group, isHeld } = this.roster;
    this.roster.keepAlive(member);
    const canGain =
      member.state === 'unreleased' && !member.target.some((key) => !member.assigned.has(key) && isHeld(key));
    return member.epoch < group.assignmentEpoch || member.state === 'unrevoked' || canGain
      ? this.callBack(member)
      : NONE;
  }

  /** It removes a member of either protocol, so an operator can use it. */
  leave(leavers: MemberIdentity[]): number[] {
    const found = leavers.map((who) => identifyLeaver(this.roster.group.members, who));
    this.roster.remove(found.filter((member) => typeof member !== 'number'));
    return found.map((member) => (typeof member === 'number' ? member : NONE));
  }

  private callBack(member: ConsumerMember): number {
    this.roster.expect('join', member, member.rebalanceTimeoutMs);
    return REBALANCE_IN_PROGRESS;
  }

  private claimed(claim: MemberClaim): (ConsumerMember & { classic: ClassicTerms }) | number {
    const member = identify(this.roster.group.members, claim);
    if (typeof member === 'number') return member;
    if (!member.classic) return ERROR_CODES.UNKNOWN_MEMBER_ID;
    return claim.generationId === member.epoch
      ? { ...member, classic: member.classic }
      : ERROR_CODES.ILLEGAL_GENERATION;
  }
}
