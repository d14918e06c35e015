import { isDeepStrictEqual } from 'node:util';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Cancel, Clock } from '@/server/runtime/clock';
import type { RequestOf, ResponseDraft } from '@/server/wire/api';
import type { JoinGroup } from '@/server/wire/generated/join-group';
import type { SyncGroup } from '@/server/wire/generated/sync-group';

const { NONE, REBALANCE_IN_PROGRESS, UNKNOWN_MEMBER_ID } = ERROR_CODES;
const NO_ASSIGNMENT = Buffer.alloc(0);

type JoinRequest = RequestOf<typeof JoinGroup>;
type JoinAnswer = ResponseDraft<typeof JoinGroup>;
type SyncAnswer = ResponseDraft<typeof SyncGroup>;

export interface MemberClaim {
  memberId: string;
  generationId: number;
}

/** What outlives a coordinator: the last generation that got its assignments, or was empty. */
export interface StoredGroup {
  generationId: number;
  protocolName: string;
  members: { joined: JoinRequest; assignment: Buffer }[];
}

interface Member {
  joined: JoinRequest;
  assignment: Buffer;
  answerJoin?: (answer: JoinAnswer) => void;
  answerSync?: (answer: SyncAnswer) => void;
  cancelExpiry?: Cancel;
}

/** The membership of one classic consumer group. Its longest-standing member leads. */
export class Group {
  private state: 'Empty' | 'PreparingRebalance' | 'CompletingRebalance' | 'Stable' = 'Empty';
  private generationId = 0;
  private newcomers = 0;
  private protocolName = '';
  private readonly members = new Map<string, Member>();
  /** Member ids that were handed out, and have not joined yet. A rebalance waits for them. */
  private readonly invited = new Map<string, Cancel>();
  private cancelDeadline?: Cancel;

  constructor(
    private readonly clock: Clock,
    private readonly store: (group: StoredGroup, then?: (errorCode: number) => void) => void,
    stored?: StoredGroup,
  ) {
    if (!stored) return;
    this.generationId = stored.generationId;
    this.protocolName = stored.protocolName;
    for (const member of stored.members) this.members.set(member.joined.memberId, { ...member });
    for (const member of this.members.values()) this.keepAlive(member);
    if (this.members.size > 0) this.state = 'Stable';
  }

  get isEmpty(): boolean {
    return this.state === 'Empty';
  }

  /** From version 4, a newcomer is first sent away with its member id. */
  async join(request: JoinRequest, version: number): Promise<JoinAnswer> {
    if (!this.supports(request)) return { errorCode: ERROR_CODES.INCONSISTENT_GROUP_PROTOCOL };
    // With the time, a later coordinator never hands out an id again; and unlike a random one, it repeats with the run.
    const memberId = request.memberId || `member-${this.clock.now()}-${++this.newcomers}`;
    if (request.memberId === '' && version >= 4) {
      this.invited.set(
        memberId,
        this.clock.after(request.sessionTimeoutMs, () => this.leave(memberId)),
      );
      return { errorCode: ERROR_CODES.MEMBER_ID_REQUIRED, memberId };
    }
    const known = this.members.get(memberId);
    if (!known && !this.uninvite(memberId) && request.memberId !== '')
      return { errorCode: UNKNOWN_MEMBER_ID, memberId };
    if (known && isDeepStrictEqual(known.joined.protocols, request.protocols)) {
      const isFollower = this.state === 'Stable' && memberId !== this.leaderId;
      if (isFollower || this.state === 'CompletingRebalance') return this.generationFor(memberId);
    }
    const member = known ?? { joined: request, assignment: NO_ASSIGNMENT };
    const rebalanceTimeoutMs = version === 0 ? request.sessionTimeoutMs : request.rebalanceTimeoutMs;
    member.joined = { ...request, memberId, rebalanceTimeoutMs };
    this.members.set(memberId, member);
    return new Promise((resolve) => {
      member.answerJoin?.({ errorCode: REBALANCE_IN_PROGRESS, memberId });
      member.answerJoin = resolve;
      this.rebalance();
    });
  }

  async sync(request: RequestOf<typeof SyncGroup>): Promise<SyncAnswer> {
    const member = this.claimed(request);
    if (typeof member === 'number') return { errorCode: member };
    if (this.state === 'PreparingRebalance') return { errorCode: REBALANCE_IN_PROGRESS };
    if (this.state === 'Stable') return { assignment: member.assignment };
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

  leave(memberId: string): number {
    if (this.uninvite(memberId)) {
      this.completeJoinIfAllAreIn();
      return NONE;
    }
    const member = this.members.get(memberId);
    if (!member) return UNKNOWN_MEMBER_ID;
    this.remove(member);
    this.rebalance();
    return NONE;
  }

  /** A commit from outside the group passes while it is empty, and always within a transaction. */
  checkCommit(claim: MemberClaim, transactional: boolean): number {
    if (claim.generationId < 0 && (this.isEmpty || (transactional && claim.memberId === ''))) return NONE;
    const member = this.claimed(claim);
    if (typeof member === 'number') return member;
    if (transactional) return NONE;
    if (this.state === 'CompletingRebalance') return REBALANCE_IN_PROGRESS;
    this.keepAlive(member);
    return NONE;
  }

  resign(): void {
    for (const member of this.members.values()) this.refuseWaiting(member, ERROR_CODES.NOT_COORDINATOR);
  }

  private get leaderId(): string {
    return this.members.keys().next().value ?? '';
  }

  private claimed({ memberId, generationId }: MemberClaim): Member | number {
    const member = this.members.get(memberId);
    if (!member) return UNKNOWN_MEMBER_ID;
    return generationId === this.generationId ? member : ERROR_CODES.ILLEGAL_GENERATION;
  }

  private supports({ protocolType, protocols }: JoinRequest): boolean {
    const sameType = [...this.members.values()].every(({ joined }) => joined.protocolType === protocolType);
    return protocolType !== '' && sameType && protocols.some(({ name }) => this.isSpokenByAll(name));
  }

  private isSpokenByAll(protocol: string): boolean {
    return [...this.members.values()].every(({ joined }) =>
      joined.protocols.some(({ name }) => name === protocol),
    );
  }

  private uninvite(memberId: string): boolean {
    this.invited.get(memberId)?.();
    return this.invited.delete(memberId);
  }

  private rebalance(): void {
    if (this.state !== 'PreparingRebalance') {
      this.state = 'PreparingRebalance';
      for (const member of this.members.values())
        this.answerSync(member, { errorCode: REBALANCE_IN_PROGRESS });
      this.setDeadline(
        (member) => !member.answerJoin,
        () => this.completeJoin(),
      );
    }
    this.completeJoinIfAllAreIn();
  }

  /** After the longest rebalance timeout, the group goes on without those who are late. */
  private setDeadline(isLate: (member: Member) => boolean, goOn: () => void): void {
    const timeoutMs = Math.max(
      0,
      ...[...this.members.values()].map(({ joined }) => joined.rebalanceTimeoutMs),
    );
    this.cancelDeadline?.();
    this.cancelDeadline = this.clock.after(timeoutMs, () => {
      for (const member of this.members.values()) if (isLate(member)) this.remove(member);
      goOn();
    });
  }

  private completeJoinIfAllAreIn(): void {
    const allAreIn =
      this.invited.size === 0 && [...this.members.values()].every(({ answerJoin }) => answerJoin);
    if (this.state === 'PreparingRebalance' && allAreIn) this.completeJoin();
  }

  private completeJoin(): void {
    this.cancelDeadline?.();
    this.generationId++;
    const preferred = this.members.get(this.leaderId)?.joined.protocols;
    this.protocolName = preferred?.find(({ name }) => this.isSpokenByAll(name))?.name ?? '';
    this.state = preferred ? 'CompletingRebalance' : 'Empty';
    if (preferred)
      this.setDeadline(
        (member) => !member.answerSync,
        () => this.rebalance(),
      );
    else this.store(this.snapshot());
    for (const [memberId, member] of this.members) {
      member.answerJoin?.(this.generationFor(memberId));
      member.answerJoin = undefined;
      this.keepAlive(member);
    }
  }

  private generationFor(memberId: string): JoinAnswer {
    const { generationId, protocolName, leaderId } = this;
    const members = [...this.members.values()].map(({ joined }) => ({
      memberId: joined.memberId,
      metadata: joined.protocols.find(({ name }) => name === protocolName)?.metadata,
    }));
    return {
      generationId,
      protocolName,
      leader: leaderId,
      memberId,
      members: memberId === leaderId ? members : [],
    };
  }

  private assign(assignments: RequestOf<typeof SyncGroup>['assignments']): void {
    const { generationId } = this;
    for (const [memberId, member] of this.members) {
      member.assignment =
        assignments.find((given) => given.memberId === memberId)?.assignment ?? NO_ASSIGNMENT;
    }
    this.store(this.snapshot(), (errorCode) => {
      if (this.state !== 'CompletingRebalance' || this.generationId !== generationId) return;
      this.cancelDeadline?.();
      this.state = 'Stable';
      for (const member of this.members.values()) {
        this.answerSync(member, errorCode ? { errorCode } : { assignment: member.assignment });
      }
      if (errorCode) this.rebalance();
    });
  }

  private snapshot(): StoredGroup {
    const members = [...this.members.values()].map(({ joined, assignment }) => ({ joined, assignment }));
    return { generationId: this.generationId, protocolName: this.protocolName, members };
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
    member.cancelExpiry = this.clock.after(member.joined.sessionTimeoutMs, () => {
      if (!member.answerJoin && !member.answerSync) this.leave(member.joined.memberId);
    });
  }

  private remove(member: Member): void {
    this.refuseWaiting(member, UNKNOWN_MEMBER_ID);
    member.cancelExpiry?.();
    this.members.delete(member.joined.memberId);
  }

  private refuseWaiting(member: Member, errorCode: number): void {
    member.answerJoin?.({ errorCode, memberId: member.joined.memberId });
    member.answerSync?.({ errorCode });
  }
}
