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

export interface WireCommit {
  api: 'offset-commit' | 'txn-offset-commit';
  generation: number;
  offsets: WireOffset[];
}

export type MembershipFact =
  | { is: 'joining'; keeps: WirePartition[] }
  | { is: 'named'; memberId: string }
  /** Without `partitions`, they stay as they are. */
  | { is: 'assigned'; protocol: 'classic' | 'consumer'; generation: number; partitions?: WirePartition[] }
  | { is: 'confirmed' }
  | { is: 'refused'; error: string }
  | { is: 'leaving'; reason?: string | null };

/** Follows consumers. A commit that it gives nothing for passes untouched. */
export interface GroupObserver {
  saw(origin: Origin, fact: MembershipFact): void;
  fetching(origin: Origin, offsets: WireOffset[]): void;
  committing(origin: Origin, commit: WireCommit): FollowedCommit | undefined;
  endingTransaction(origin: Origin, commits: boolean): FollowedCommit | undefined;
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
}
