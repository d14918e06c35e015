import { isDeepStrictEqual } from 'node:util';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Cancel } from '@/server/runtime/clock';
import { CONSUMER_PROTOCOL_TYPE, readSubscription } from '@/server/wire/consumer-protocol';
import {
  type ClassicProtocol,
  type CommitClaim,
  FIRST_VERSION_WITH_INVITATION,
  type Group,
  type GroupHost,
  identify,
  identifyLeaver,
  isAnonymous,
  type JoinAnswer,
  type JoinRequest,
  type MemberClaim,
  type SyncAnswer,
  type SyncRequest,
  staticMember,
} from './group';
import type { ClassicMember, MemberIdentity, StoredClassicGroup } from './stored';
import { isSpokenByAll, selectProtocol } from './vote';

const { NONE, INCONSISTENT_GROUP_PROTOCOL, REBALANCE_IN_PROGRESS, UNKNOWN_MEMBER_ID } = ERROR_CODES;
const NO_ASSIGNMENT = Buffer.alloc(0);
const FIRST_VERSION_WITH_SKIPPED_ASSIGNMENT = 9;

interface Member extends ClassicMember {
  answerJoin?: (answer: JoinAnswer) => void;
  answerSync?: (answer: SyncAnswer) => void;
  owesSync?: boolean;
  cancelExpiry?: Cancel;
}

/** A group of the classic protocol: at each change all members join again, and one of them assigns the partitions. */
export class ClassicGroup implements Group, ClassicProtocol {
  readonly type = 'classic';
  readonly classicProtocol = this;
  state: 'Empty' | 'PreparingRebalance' | 'CompletingRebalance' | 'Stable' = 'Empty';
  protocolType = '';
  private generationId = 0;
  private protocolName = '';
  private leaderId = '';
  private readonly members = new Map<string, Member>();
  /** Member ids that were handed out, and have not joined yet. A rebalance waits for them (KIP-394). */
  private readonly invited = new Map<string, Cancel>();
  private cancelDeadline?: Cancel;

  constructor(
    private readonly host: GroupHost,
    stored?: StoredClassicGroup,
  ) {
    if (!stored) return;
    this.generationId = stored.generationId;
    this.protocolType = stored.protocolType;
    this.protocolName = stored.protocolName;
    this.leaderId = stored.leaderId;
    for (const member of stored.members) this.members.set(member.memberId, { ...member });
    for (const member of this.members.values()) this.keepAlive(member);
    if (this.members.size > 0) this.state = 'Stable';
  }

  join(request: JoinRequest): Promise<JoinAnswer> | JoinAnswer {
    const { memberId, groupInstanceId } = request;
    if (!this.supports(request)) return { errorCode: INCONSISTENT_GROUP_PROTOCOL, memberId };
    if (memberId === '')
      return this.welcome(request, this.host.newMemberId(groupInstanceId ?? request.clientId));
    if (this.uninvite(memberId)) return this.add(request, memberId);
    const member = identify(this.members, request);
    if (typeof member === 'number') return { errorCode: member, memberId };
    const isSettled =
      this.state === 'CompletingRebalance' || (this.state === 'Stable' && memberId !== this.leaderId);
    if (isSettled && isDeepStrictEqual(member.protocols, request.protocols))
      return this.generationFor(memberId);
    const answer = this.awaitJoin(member, request);
    this.rebalance();
    return answer;
  }

  sync(request: SyncRequest): Promise<SyncAnswer> | SyncAnswer {
    const member = this.claimed(request);
    if (typeof member === 'number') return { errorCode: member };
    const { protocolType, protocolName } = this;
    if (
      (request.protocolType ?? protocolType) !== protocolType ||
      (request.protocolName ?? protocolName) !== protocolName
    )
      return { errorCode: INCONSISTENT_GROUP_PROTOCOL };
    if (this.state === 'PreparingRebalance') return { errorCode: REBALANCE_IN_PROGRESS };
    member.owesSync = false;
    if (this.state === 'Stable') return { protocolType, protocolName, assignment: member.assignment };
    return new Promise((resolve) => {
      member.answerSync?.({ errorCode: REBALANCE_IN_PROGRESS });
      member.answerSync = resolve;
      if (request.memberId === this.leaderId) this.assign(request.assignments);
    });
  }

  heartbeat(claim: MemberClaim): number {
    const member = this.claimed(claim);
    if (typeof member === 'number') return member;
    this.keepAlive(member);
    return this.state === 'PreparingRebalance' ? REBALANCE_IN_PROGRESS : NONE;
  }

  leave(leavers: MemberIdentity[]): number[] {
    const errorCodes = leavers.map((who) => {
      if (this.uninvite(who.memberId)) return NONE;
      const member = identifyLeaver(this.members, who);
      if (typeof member === 'number') return member;
      this.remove(member);
      return NONE;
    });
    if (errorCodes.includes(NONE) && this.state !== 'Empty') this.rebalance();
    return errorCodes;
  }

  /** A commit from outside the group passes while it is empty, and always within a transaction. */
  checkCommit(claim: CommitClaim): number {
    if ((claim.generationId < 0 && this.state === 'Empty') || (claim.transactional && isAnonymous(claim)))
      return NONE;
    const member = this.claimed(claim);
    if (typeof member === 'number') return member;
    if (claim.transactional) return NONE;
    if (this.state === 'CompletingRebalance') return REBALANCE_IN_PROGRESS;
    this.keepAlive(member);
    return NONE;
  }

  checkOffsetFetch(): number {
    return NONE;
  }

  /** A subscription that cannot be read may be to any topic. */
  isSubscribedTo(topic: string): boolean {
    if (this.protocolType !== CONSUMER_PROTOCOL_TYPE) return false;
    return [...this.members.values()].some(
      (member) => readSubscription(this.metadataOf(member))?.topics.includes(topic) ?? true,
    );
  }

  dismiss(errorCode: number): void {
    for (const member of this.members.values()) this.refuseWaiting(member, errorCode);
  }

  snapshot(): StoredClassicGroup {
    const { generationId, protocolType, protocolName, leaderId } = this;
    const members = [...this.members.values()].map(
      ({ answerJoin, answerSync, owesSync, cancelExpiry, ...facts }) => facts,
    );
    return { kind: 'classic', generationId, protocolType, protocolName, leaderId, members };
  }

  metadataOf({ protocols }: ClassicMember): Buffer {
    return protocols.find(({ name }) => name === this.protocolName)?.metadata ?? NO_ASSIGNMENT;
  }

  rebalance(): void {
    if (this.state !== 'PreparingRebalance') {
      for (const member of this.members.values()) {
        if (this.state === 'CompletingRebalance') member.assignment = NO_ASSIGNMENT;
        this.answerSync(member, { errorCode: REBALANCE_IN_PROGRESS });
      }
      this.state = 'PreparingRebalance';
      this.setDeadline(() => this.completeJoin());
    }
    this.completeJoinIfAllAreIn();
  }

  private welcome(request: JoinRequest, memberId: string): Promise<JoinAnswer> | JoinAnswer {
    const predecessor = staticMember(this.members, request.groupInstanceId);
    if (predecessor) return this.succeed(predecessor, request, memberId);
    if (request.groupInstanceId !== null || request.version < FIRST_VERSION_WITH_INVITATION)
      return this.add(request, memberId);
    const expire = (): void => {
      this.invited.delete(memberId);
      this.completeJoinIfAllAreIn();
    };
    this.invited.set(memberId, this.host.clock.after(request.sessionTimeoutMs, expire));
    return { errorCode: ERROR_CODES.MEMBER_ID_REQUIRED, memberId };
  }

  private add(request: JoinRequest, memberId: string): Promise<JoinAnswer> {
    const { groupInstanceId, clientId, protocols, sessionTimeoutMs, rebalanceTimeoutMs } = request;
    const member = {
      memberId,
      groupInstanceId,
      clientId,
      protocols,
      sessionTimeoutMs,
      rebalanceTimeoutMs,
      assignment: NO_ASSIGNMENT,
    };
    this.members.set(memberId, member);
    this.protocolType = request.protocolType;
    this.leaderId ||= memberId;
    const answer = this.awaitJoin(member, request);
    this.rebalance();
    return answer;
  }

  /** A static member that starts again takes its old place and fences its old self. A stable group does not notice (KIP-345). */
  private succeed(member: Member, request: JoinRequest, memberId: string): Promise<JoinAnswer> {
    const { leaderId: formerLeader } = this;
    this.refuseWaiting(member, ERROR_CODES.FENCED_INSTANCE_ID);
    this.members.delete(member.memberId);
    if (member.memberId === formerLeader) this.leaderId = memberId;
    this.members.set(memberId, Object.assign(member, { memberId, owesSync: false }));
    this.keepAlive(member);
    const answer = this.awaitJoin(member, request);
    if (this.state !== 'Stable' || selectProtocol([...this.members.values()]) !== this.protocolName) {
      this.rebalance();
      return answer;
    }
    // A leader must not assign anew. An old client is told that another one leads (KIP-814).
    const role =
      request.version >= FIRST_VERSION_WITH_SKIPPED_ASSIGNMENT
        ? { skipAssignment: memberId === this.leaderId }
        : { leader: formerLeader, members: [] };
    this.host.store(this.snapshot(), (errorCode) => {
      if (this.state === 'Stable' && member.memberId === memberId)
        this.answerJoin(member, errorCode ? { errorCode } : { ...this.generationFor(memberId), ...role });
    });
    return answer;
  }

  private awaitJoin(
    member: Member,
    { protocols, sessionTimeoutMs, rebalanceTimeoutMs }: JoinRequest,
  ): Promise<JoinAnswer> {
    Object.assign(member, { protocols, sessionTimeoutMs, rebalanceTimeoutMs });
    return new Promise((resolve) => {
      member.answerJoin?.({ errorCode: REBALANCE_IN_PROGRESS, memberId: member.memberId });
      member.answerJoin = resolve;
    });
  }

  private claimed(claim: MemberClaim): Member | number {
    const member = identify(this.members, claim);
    return typeof member === 'number' || claim.generationId === this.generationId
      ? member
      : ERROR_CODES.ILLEGAL_GENERATION;
  }

  private supports({ protocolType, protocols }: JoinRequest): boolean {
    const typeFits = this.state === 'Empty' ? protocolType !== '' : protocolType === this.protocolType;
    return typeFits && protocols.some(({ name }) => isSpokenByAll(this.members.values(), name));
  }

  private uninvite(memberId: string): boolean {
    this.invited.get(memberId)?.();
    return this.invited.delete(memberId);
  }

  /** After the longest rebalance timeout, the group goes on without those who are late. */
  private setDeadline(goOn: () => void): void {
    const timeouts = [...this.members.values()].map(({ rebalanceTimeoutMs }) => rebalanceTimeoutMs);
    this.cancelDeadline?.();
    this.cancelDeadline = this.host.clock.after(Math.max(0, ...timeouts), goOn);
  }

  private completeJoinIfAllAreIn(): void {
    const allAreIn =
      this.invited.size === 0 && [...this.members.values()].every(({ answerJoin }) => answerJoin);
    if (this.state === 'PreparingRebalance' && allAreIn) this.completeJoin();
  }

  /** A static member that is late stays one until its session ends. */
  private completeJoin(): void {
    this.cancelDeadline?.();
    for (const member of this.members.values())
      if (!member.answerJoin && member.groupInstanceId === null) this.remove(member);
    const members = [...this.members.values()];
    const leader = [this.members.get(this.leaderId), ...members].find((member) => member?.answerJoin);
    if (!leader && members.length > 0) {
      this.setDeadline(() => this.completeJoin());
      return;
    }
    this.generationId++;
    this.leaderId = leader?.memberId ?? '';
    this.protocolName = selectProtocol(members);
    this.state = leader ? 'CompletingRebalance' : 'Empty';
    if (leader) this.setDeadline(() => this.leave(members.filter(({ owesSync }) => owesSync)));
    else this.host.store(this.snapshot());
    for (const member of members) {
      member.owesSync = true;
      this.answerJoin(member, this.generationFor(member.memberId));
    }
  }

  private generationFor(memberId: string): JoinAnswer {
    const { generationId, protocolType, protocolName, leaderId: leader } = this;
    const listed = memberId === leader ? [...this.members.values()] : [];
    const members = listed.map((member) => ({ ...member, metadata: this.metadataOf(member) }));
    return { generationId, protocolType, protocolName, leader, memberId, members };
  }

  private assign(assignments: SyncRequest['assignments']): void {
    const { generationId, protocolType, protocolName } = this;
    for (const [memberId, member] of this.members)
      member.assignment =
        assignments.find((given) => given.memberId === memberId)?.assignment ?? NO_ASSIGNMENT;
    this.host.store(this.snapshot(), (errorCode) => {
      if (this.state !== 'CompletingRebalance' || this.generationId !== generationId) return;
      for (const member of this.members.values())
        this.answerSync(
          member,
          errorCode ? { errorCode } : { protocolType, protocolName, assignment: member.assignment },
        );
      if (errorCode) this.rebalance();
      else this.state = 'Stable';
    });
  }

  private answerJoin(member: Member, answer: JoinAnswer): void {
    member.answerJoin?.(answer);
    member.answerJoin = undefined;
    this.keepAlive(member);
  }

  private answerSync(member: Member, answer: SyncAnswer): void {
    if (!member.answerSync) return;
    member.answerSync(answer);
    member.answerSync = undefined;
    this.keepAlive(member);
  }

  /** A member that waits for an answer cannot send heartbeats, so it does not expire. */
  private keepAlive(member: Member): void {
    member.cancelExpiry?.();
    member.cancelExpiry = this.host.clock.after(member.sessionTimeoutMs, () => {
      if (!member.answerJoin && !member.answerSync) this.leave([member]);
    });
  }

  private remove(member: Member): void {
    this.refuseWaiting(member, UNKNOWN_MEMBER_ID);
    member.cancelExpiry?.();
    this.members.delete(member.memberId);
    if (member.memberId === this.leaderId) this.leaderId = this.members.keys().next().value ?? '';
  }

  private refuseWaiting(member: Member, errorCode: number): void {
    member.answerJoin?.({ errorCode, memberId: member.memberId });
    member.answerSync?.({ errorCode });
    member.answerJoin = member.answerSync = undefined;
  }
}
