import type { EventOf } from '@/lib/core/events/types';
import type { Acks } from '@/lib/core/scenario/types';
import type { Api } from '@/server/wire/api';
import type { RequestHeader } from '@/server/wire/messages';
import type { BatchHeader, KafkaRecord } from '@/server/wire/record-batch';
import type { Commit, FollowedCommit } from '../commit';
import type { TopicNames } from '../topic-names';

export interface Origin {
  /** Whose way through the proxy it came by. */
  participant: string;
  /** Which of that proxy's sets of ports. Each process that must be told from the others gets its own. */
  door: number;
  clientId: string | null;
  connection: number;
  broker: number;
}

export interface Arrival {
  frame: Buffer;
  header: RequestHeader;
  origin: Origin;
  topicNames: TopicNames;
}

/** What a request shows of who sent it. */
export interface Sender extends Origin {
  producerId: number;
  epoch: number;
  transactionalId: string | null;
  acks: Acks;
  /** How long a Produce lets the broker wait. */
  timeoutMs?: number;
}

export interface WireBatch {
  topic: string;
  /** The run's own number for it. */
  partition: number;
  header: BatchHeader;
  records: KafkaRecord[];
}

/** Knows which of the run's messages a participant's requests carry. */
export interface MessageSource {
  /** The message number of each record. */
  identify(batch: WireBatch, sender: Sender): number[];
  /** The run's own number for that partition. */
  partitionOf(topic: string, partition: number): number;
  producerOf(sender: Sender, messages: number[]): number;
  /** The messages of that producer's open transaction. */
  transactionOf(producer: number, sender: Sender): number[];
}

export interface WirePartition {
  /** Empty if the request names it by an id that the proxy has not learnt yet. */
  topic: string;
  partition: number;
}

export type WireOffset = WirePartition & { offset: number };

/** Who a request about a group says that it is from. The member id is empty where it has none. */
export type Caller = Origin & { groupId: string; memberId: string };

/** What one Fetch answer has for one partition, from the offset that was asked for. */
export interface WireDelivery extends WireOffset {
  /** Without markers, and without what a read_committed client drops. */
  batches: { header: BatchHeader; bytes: Buffer }[];
}

export interface WireCommit {
  api: 'offset-commit' | 'txn-offset-commit';
  transactionalId?: string;
  generation: number;
  offsets: WireOffset[];
}

export type MembershipFact =
  /** With `group.protocol=consumer`, the session's length is the broker's affair. */
  | { is: 'joining'; keeps: WirePartition[]; isStatic: boolean; sessionMs?: number; assignor?: string }
  | { is: 'named'; memberId: string }
  /** Without `partitions`, they stay as they are. */
  | { is: 'assigned'; protocol: 'classic' | 'consumer'; generation: number; partitions?: WirePartition[] }
  | { is: 'confirmed' }
  | { is: 'refused'; error: string }
  | { is: 'leaving'; reason?: string | null };

/** Follows consumers. A commit that it gives nothing for passes untouched. */
export interface GroupObserver {
  saw(caller: Caller, fact: MembershipFact): void;
  fetching(origin: Origin, offsets: WireOffset[]): void;
  /** The answer waits for it. Without this, no Fetch answer is read. */
  delivering?(origin: Origin, deliveries: WireDelivery[]): Promise<void>;
  committing(caller: Caller, commit: WireCommit): FollowedCommit | undefined;
  endingTransaction(origin: Origin, commits: boolean, transactionalId: string): FollowedCommit | undefined;
}

/** What a participant wants read from its traffic. A request that nobody asks about passes unread. */
export interface Observer {
  messages?: MessageSource;
  group?: GroupObserver;
  topics?: {
    created(name: string): void;
    deleted(name: string): void;
    refused(name: string, errorCode: number, errorMessage: string | null): void;
  };
}

/** A request that carries messages. Faults can hit it, and events report its way. */
export interface MessageRequest {
  attempts: number[];
  /** That of each of `facts.batches`. */
  topics: string[];
  facts: Omit<EventOf<'request'>, 't' | 'type' | 'request' | 'connection' | 'broker'>;
  readAnswer(frame: Buffer): { errorCode: number; partitions: PartitionResult[] };
  /** An answer of the proxy's own making. */
  refusal(errorCode: number): Buffer;
}

export interface PartitionResult {
  /** The run's own number for it. */
  partition: number;
  errorCode: number;
  offset: number;
}

export interface Reader {
  api: Api;
  request?(arrival: Arrival): MessageRequest | Commit | undefined;
  /** Sees the broker's answer before the client does. */
  answer?(frame: Buffer, asked: Arrival): void;
  /** The same, but only if the client is still there to get it, and the answer waits meanwhile. */
  delivery?(frame: Buffer, asked: Arrival): Promise<void> | undefined;
}
