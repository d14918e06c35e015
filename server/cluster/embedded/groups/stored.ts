import type { PartitionName } from '../coordinators/transaction';

// What the group coordinator writes to its log, and so all that outlives it. None of it is changed in place.

export interface GroupOffset extends PartitionName {
  groupId: string;
  offset: number;
  leaderEpoch: number;
  metadata: string | null;
}

export interface StoredOffset extends GroupOffset {
  kind: 'offset';
  /** The place in the log, which decides between a plain commit and a transactional one. */
  writtenAt: number;
  /** The producer whose transaction has yet to commit it, and that one's epoch. */
  pendingFor: number | null;
  pendingEpoch?: number;
}

export interface Protocol {
  name: string;
  metadata: Buffer;
}

export interface MemberIdentity {
  memberId: string;
  /** A static member has one (KIP-345). */
  groupInstanceId: string | null;
}

export interface MemberFacts extends MemberIdentity {
  clientId: string;
  rebalanceTimeoutMs: number;
}

/** What a member of the classic protocol joins with. */
export interface ClassicTerms {
  sessionTimeoutMs: number;
  protocols: Protocol[];
}

export type ClassicMember = MemberFacts & ClassicTerms & { assignment: Buffer };

/** The last generation that got its assignments, or was empty. */
export interface StoredClassicGroup {
  kind: 'classic';
  generationId: number;
  protocolType: string;
  protocolName: string;
  leaderId: string;
  members: ClassicMember[];
}

/** A topic's id and a partition's index, as one value that can be compared. */
export type PartitionKey = `${string} ${number}`;

/** Each with the member epoch at which the member got it. */
export type Holdings = ReadonlyMap<PartitionKey, number>;

export interface ConsumerMember extends MemberFacts {
  rackId: string | null;
  topicNames: string[];
  /** Empty if it has none. */
  pattern: string;
  assignor: string | null;
  epoch: number;
  previousEpoch: number;
  /** `unrevoked`: it has partitions to give up. `unreleased`: others have yet to give up some that it is to get. */
  state: 'stable' | 'unrevoked' | 'unreleased';
  assigned: Holdings;
  revoking: Holdings;
  target: PartitionKey[];
  /** Set for one that speaks the classic protocol, while a group moves from one to the other. */
  classic: ClassicTerms | null;
}

export interface StoredConsumerGroup {
  kind: 'consumer';
  /** It rises with each change of members, subscriptions or topics. */
  groupEpoch: number;
  /** The group epoch that the members' targets were made for, and when. */
  assignmentEpoch: number;
  assignedAt: number;
  /** The subscribed topics and their sizes, as of the group epoch. */
  topicsSeen: string;
  /** The topics of each pattern, when they were looked up, and how many the cluster had created by then. */
  patterns: { topics: ReadonlyMap<string, string[]>; at: number; topicsCreated: number };
  members: ReadonlyMap<string, ConsumerMember>;
}

export type StoredGroup = StoredClassicGroup | StoredConsumerGroup;

export type GroupRecord = StoredOffset | (StoredGroup & { groupId: string });
