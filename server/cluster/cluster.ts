import type { Socket } from 'node:net';
import type { AdoptedRole, ClusterEventBody, ClusterKind } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { TopicSettings } from '@/lib/core/scenario/types';
import type { BatchHeader, KafkaRecord } from '@/server/wire/record-batch';

/** The cluster cannot serve this run. Its message is shown to the user, so it never holds a secret. */
export class ClusterError extends NotJudgedError {}

/** Gives a record's message number, or 0 for a record that is not the run's. */
export type Identify = (record: {
  key: Buffer | null;
  value: Buffer | null;
  headers: { key: string; value: Buffer | null }[];
}) => number;

/** Gives the message number for each offset of a stored batch. `partition` is the run's number. */
export type ReadBatch = (records: KafkaRecord[], header: BatchHeader, partition: number) => number[];

/** Knows which of the user's messages lie where. Offsets are the topic's own. */
export interface AdoptedLog {
  read: ReadBatch;
  /** The message number for each offset from..to-1, whose records were deleted before they could be read. */
  recall(partition: number, from: number, to: number): number[];
}

export interface AdoptedPartition {
  partition: number;
  /** The run's own number for it. */
  number: number;
  /** Where its log ended. Events count their offsets from here. */
  firstOffset: number;
}

export type Report = (event: ClusterEventBody) => void;

export interface SessionRequest {
  /** Part of every name that the run creates: `acklab-<run id>-…`. */
  runId: string;
  topic: TopicSettings;
  /** The run gets no input topic of its own. Its input is made of the topics that it adopts. */
  adoptsTopics?: boolean;
  /** Whether to create an output topic too, shaped like the input topic. */
  output: boolean;
  /** The same for a dead-letter topic. */
  deadLetter?: boolean;
  consumer: boolean;
  transactions: boolean;
  /** The run may use `control`, so it needs the cluster to itself. */
  brokerFaults: boolean;
  /** Ends the wait for a turn on the cluster. */
  signal: AbortSignal;
}

export interface RunNames {
  input: string;
  output: string;
  deadLetter: string;
  group: string;
}

export function runNames(runId: string): RunNames {
  return {
    input: `acklab-${runId}-transfers`,
    output: `acklab-${runId}-output`,
    deadLetter: `acklab-${runId}-dead-letters`,
    group: `acklab-${runId}-ledger`,
  };
}

export interface PartitionState {
  leader: number | null;
  isr: number[];
  replicas: number[];
}

/** What broker faults are made of. Partitions are those of the input. */
export interface BrokerControl {
  partition(partition: number): Promise<PartitionState>;
  /** The end of the leader's own log, which may lie above the high watermark. */
  leaderEnd(partition: number): Promise<number>;
  /** Resolves once each running follower that is not held has all that its leader has, on every partition. */
  awaitReplicated(): Promise<void>;
  /** From now on these followers get no data from `leader`, until the result is called. Holds may overlap. */
  holdReplication(leader: number, followers: number[]): () => void;
  /** SIGKILL. It resolves once the broker is dead; what was held back from its followers dies with it. */
  kill(broker: number): Promise<void>;
  /** A controlled shutdown. It resolves once the broker is gone, and out of every ISR that it can leave. */
  stop(broker: number): Promise<void>;
  /** Resolves once the broker answers again. It does nothing for one that runs. */
  start(broker: number): Promise<void>;
  /** Resolves once every partition and coordinator of the run has a leader that serves, or can get none. */
  awaitElection(): Promise<void>;
}

/** One run's use of a cluster. Every wait in it ends, by a rejection, when the session is closed. */
export interface ClusterSession {
  readonly names: RunNames;
  readonly brokers: number[];
  /** Null unless the session was opened with `brokerFaults`. */
  readonly control: BrokerControl | null;
  /** Resolves, with the reason, if the cluster fails in a way that no fault asked for. The run then has no verdict. */
  readonly lost: Promise<Error>;
  /**
   * A new connection, past TLS and SASL and ready for Kafka requests. Rejects if the broker is down. With `withinProcess`,
   * a broker in this process answers before any timer can ring: that is only for relaying what comes from a real socket.
   */
  connect(broker: number, withinProcess?: boolean): Promise<Socket>;
  /** Starts reporting, first each partition's leadership. `broker` events come before `control` resolves. */
  watch(identify: Identify, report: Report): void;
  /**
   * Adds a topic of the user's to the run, and watches it from its present end, unless its role is `other`. Gives the
   * partitions that are new to the run. With `create`, a cluster of acklab's own makes a missing topic. Call it after
   * `watch`, one at a time.
   */
  adopt(topic: string, log: AdoptedLog, create: boolean, role?: AdoptedRole): Promise<AdoptedPartition[]>;
  /** Creates a missing topic, on any cluster that lets it. It is then the run's, and goes with it. */
  provide(topic: string): Promise<void>;
  /** The user's program has made this. On a cluster of acklab's own it goes with the run, so that the next begins afresh. */
  claim(kind: 'topic' | 'group', name: string): void;
  /** Before something is deleted: resolves once `watch` has reported what is stored, and how its transactions ended. */
  catchUp(): Promise<void>;
  /** Stops watching an adopted topic. With `remove`, one that `adopt` created is deleted; without, it is gone already. */
  release(topic: string, remove: boolean): Promise<void>;
  /** Resolves once the coordinator is not busy ending a transaction of this id, or cannot finish for now. */
  awaitMarkers(transactionalId: string): Promise<void>;
  /** Aborts this id's open transaction, if any, as a successor would: by InitProducerId. */
  abortAbandoned(transactionalId: string): Promise<void>;
  /** Ends every hold, starts every broker that is down, and waits for a full ISR. */
  heal(): Promise<void>;
  /** Resolves once last stable offset, high watermark and log end agree, and `watch` has reported all of it. */
  settle(): Promise<void>;
  /** Deletes what the run created and leaves the cluster whole. It never rejects for a run that went wrong. */
  close(): Promise<void>;
}

export interface Cluster {
  readonly kind: ClusterKind;
  /** Apache Kafka's version, where acklab knows it. */
  readonly kafkaVersion?: string;
  readonly brokerFaults: boolean;
  /** Creates the run's topics, and resolves once every leader serves. Rejects with a ClusterError. */
  open(request: SessionRequest): Promise<ClusterSession>;
  close(): Promise<void>;
}
