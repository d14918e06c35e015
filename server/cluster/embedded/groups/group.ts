import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Clock } from '@/server/runtime/clock';
import type { RequestOf, ResponseDraft } from '@/server/wire/api';
import type { JoinGroup } from '@/server/wire/generated/join-group';
import type { SyncGroup } from '@/server/wire/generated/sync-group';
import type { GroupPace } from '../configs/group-configs';
import type { PartitionName } from '../coordinators/transaction';
import type { Controller } from '../replication/controller';
import type { MemberIdentity, StoredGroup } from './stored';

/** From this version of JoinGroup, a newcomer is first sent away with its member id. */
export const FIRST_VERSION_WITH_INVITATION = 4;

export type JoinRequest = RequestOf<typeof JoinGroup> & { clientId: string; version: number };
export type JoinAnswer = ResponseDraft<typeof JoinGroup>;
export type SyncRequest = RequestOf<typeof SyncGroup>;
export type SyncAnswer = ResponseDraft<typeof SyncGroup>;

/** In the `consumer` protocol, the generation is the member's epoch. */
export type MemberClaim = MemberIdentity & { generationId: number };

export interface CommitClaim extends MemberClaim {
  transactional: boolean;
  version: number;
}

/** What a group has from its coordinator. */
export interface GroupHost {
  /** Its timers end with the group, and with the coordinator's term. */
  clock: Clock;
  controller: Controller;
  pace(): GroupPace;
  newMemberId(prefix: string): string;
  /** `then` gets the error code, once the write is replicated or has failed. */
  store(group: StoredGroup, then?: (errorCode: number) => void): void;
  /** Puts a group of the other kind in this one's place. */
  replace(group: StoredGroup, rebalance: boolean): void;
}

/** The requests of the classic protocol, which both kinds of group answer. */
export interface ClassicProtocol {
  join(request: JoinRequest): Promise<JoinAnswer> | JoinAnswer;
  sync(request: SyncRequest): Promise<SyncAnswer> | SyncAnswer;
  heartbeat(claim: MemberClaim): number;
  /** Gives an error code for each. */
  leave(members: MemberIdentity[]): number[];
}

export interface Group {
  readonly type: StoredGroup['kind'];
  readonly state: string;
  readonly protocolType: string;
  readonly classicProtocol: ClassicProtocol;
  checkCommit(claim: CommitClaim, partitions: PartitionName[]): number;
  checkOffsetFetch(memberId: string | null, epoch: number): number;
  isSubscribedTo(topic: string): boolean;
  /** Answers all who wait with this error. */
  dismiss(errorCode: number): void;
}

/** The member that a request comes from, or the error code. A static member's successor has fenced it. */
export function identify<Member extends MemberIdentity>(
  members: ReadonlyMap<string, Member>,
  { memberId, groupInstanceId }: MemberIdentity,
): Member | number {
  const member = groupInstanceId === null ? members.get(memberId) : staticMember(members, groupInstanceId);
  if (!member) return ERROR_CODES.UNKNOWN_MEMBER_ID;
  return member.memberId === memberId ? member : ERROR_CODES.FENCED_INSTANCE_ID;
}

/** An operator may remove a static member without knowing its member id. */
export function identifyLeaver<Member extends MemberIdentity>(
  members: ReadonlyMap<string, Member>,
  who: MemberIdentity,
): Member | number {
  return (who.memberId === '' && staticMember(members, who.groupInstanceId)) || identify(members, who);
}

export function staticMember<Member extends MemberIdentity>(
  members: ReadonlyMap<string, Member>,
  instanceId: string | null,
): Member | undefined {
  return instanceId === null
    ? undefined
    : [...members.values()].find((member) => member.groupInstanceId === instanceId);
}

/** A commit that names no member: an operator's, or that of a consumer which assigns itself its partitions. */
export function isAnonymous({ memberId, groupInstanceId, generationId }: MemberClaim): boolean {
  return generationId < 0 && memberId === '' && groupInstanceId === null;
}
