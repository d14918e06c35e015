import type {
  Acks,
  Change,
  Fault,
  FaultKind,
  ProducerSettings,
  RequestKind,
  Scenario,
} from '@/lib/scenario/types';

/** Raised whenever the shape of an event changes; recordings of an older version are migrated when opened. */
export const EVENTS_VERSION = 1;

export type ClusterKind = 'embedded' | 'local' | 'external';

/** The `client` of a run in which a program of the user's sends, behind `acklab proxy`. */
export const OWN_CLIENT = 'own';

export interface Environment {
  acklab: string;
  client: string;
  cluster: ClusterKind;
  /** Apache Kafka's version, where acklab knows it. */
  kafka?: string;
}

export function isOwnClient(environment: Environment | undefined): boolean {
  return environment?.client === OWN_CLIENT;
}

/** Events name a topic by its part in the run, because its real name is new each time. */
export type TopicRole = 'input' | 'output';

export interface PartitionRef {
  topic: TopicRole;
  partition: number;
}

/** The header of a record batch. Without idempotence, producerId is -1 and the other two mean nothing. */
export interface BatchFacts {
  producerId: number;
  epoch: number;
  sequence: number;
  transactional: boolean;
  /** The message number of each record, in order; 0 for a record that is not the run's. */
  messages: number[];
}

export interface SentBatch extends BatchFacts {
  partition: number;
  /** Which attempt this is for the batch's first message, from 1, over all producers. */
  attempt: number;
}

export interface PartitionAnswer {
  partition: number;
  /** Kafka's error name, or null for success. */
  error: string | null;
  /** The offset of the batch's first record, or -1. */
  offset: number;
}

export type Outcome = 'success' | 'error' | 'aborted' | 'forgotten';

export type RunEventBody =
  /** The first event. It comes again if the run is repeated after a stall: a fold then starts afresh. */
  | { type: 'started'; scenario: Scenario; environment: Environment; stream: boolean }
  /** `fault` is its index in the scenario's list, live presses included. */
  | { type: 'fault-fired'; fault: number; kind: FaultKind; messages: number[]; request?: number }
  /** A live press has met its message, and is appended to the scenario's faults. Its fault-fired follows. */
  | { type: 'fault-recorded'; fault: Fault }
  /** A live change of settings has taken effect, and is appended to the scenario's changes. */
  | { type: 'change-recorded'; change: Change }
  /** The live presses that still wait for their occasion. */
  | { type: 'armed'; kinds: (FaultKind | 'hold')[] }
  /** A breakpoint holds this request until the user decides, or until `released`. */
  | { type: 'held'; request: number; timeoutMs: number }
  | { type: 'released'; request: number }
  | { type: 'outage'; active: boolean }
  /** The machine froze for long enough to have changed a timeout of these messages. */
  | { type: 'stalled'; ms: number; messages: number[] }
  /** The application is done; faults are lifted and the cluster settles. */
  | { type: 'healing' }
  /** The last event: nothing is under way, so what is missing now is lost. */
  | { type: 'settled' };

/** `producer` and `consumer` number the instances from 1; a successor gets the next number. */
export type ActorEventBody =
  | {
      type: 'producer-started';
      producer: number;
      settings: ProducerSettings;
      reason: 'first' | 'change' | 'restart' | 'crash' | 'zombie' | 'failed-abort';
    }
  /** The application takes up messages first..last. `again` says why it does so a second time. */
  | {
      type: 'unit-begun';
      producer: number;
      first: number;
      last: number;
      transactional: boolean;
      again?: 'resend' | 'restart' | 'crash' | 'zombie';
    }
  /** What the application learnt of a unit. The last one counts. `error` is a Kafka error name or a KafkaJS class. */
  | { type: 'told'; producer: number; first: number; last: number; outcome: Outcome; error?: string }
  /** The client gave up waiting. The connection stays open. */
  | { type: 'timed-out'; request: number }
  | { type: 'producer-crashed'; producer: number }
  | { type: 'producer-frozen'; producer: number; message: number }
  | { type: 'producer-woke'; producer: number }
  /** How the woken zombie fared; it is not what the application was told. */
  | { type: 'zombie-ended'; producer: number; first: number; last: number; error?: string }
  | { type: 'consumer-started'; consumer: number }
  | { type: 'consumer-crashed'; consumer: number; message: number }
  /** The next offset that the consumer will read from the input topic. */
  | { type: 'consumer-position'; consumer: number; partition: number; offset: number }
  /** `ignored`: the ledger knew the transfer number already, and booked nothing. */
  | {
      type: 'booked';
      consumer: number;
      message: number;
      partition: number;
      offset: number;
      ignored: boolean;
    };

/**
 * The Produce and EndTxn requests of the input topic's producer, numbered from 1. A request that goes through
 * has `request` (it left the client), `forwarded` (it reached the broker), `answered` and `delivered` (the answer
 * reached the client); with acks=0, only the first two. `dropped` ends it at any point.
 */
export type ProxyEventBody =
  | {
      type: 'request';
      request: number;
      api: RequestKind;
      producer: number;
      connection: number;
      broker: number;
      /** Of a Produce: those of its batches. Of an EndTxn: those of its transaction. */
      messages: number[];
      /** Empty for an EndTxn. */
      batches: SentBatch[];
      acks?: Acks;
      commit?: boolean;
    }
  | { type: 'forwarded'; request: number }
  /** What the broker really answered. `error` is the first error, if any; an EndTxn has no partitions. */
  | { type: 'answered'; request: number; error: string | null; partitions: PartitionAnswer[] }
  /** What the client got, which a fault may have changed or made up. */
  | { type: 'delivered'; request: number; error: string | null }
  /** `request`: it never reached the broker. `answer`: it did, and the client will hear nothing. */
  | { type: 'dropped'; request: number; leg: 'request' | 'answer' }
  /** The moment at which the client can notice. Only for a connection that carried such a request. */
  | { type: 'connection-closed'; connection: number; by: 'proxy' | 'broker' | 'client' };

/**
 * `batch`, `marker` and `truncated` describe one log for each partition: the leader's, in offset order, without
 * gaps. The embedded cluster reports an append at once; Apache Kafka shows it only below the high watermark.
 */
export type ClusterEventBody =
  | ({ type: 'batch'; offset: number } & PartitionRef & BatchFacts)
  | ({ type: 'marker'; offset: number; producerId: number; epoch: number; commit: boolean } & PartitionRef)
  /** A new leader lacks what was reported from `offset` on. */
  | ({ type: 'truncated'; offset: number } & PartitionRef)
  | ({ type: 'watermarks'; high: number; lastStable: number } & PartitionRef)
  /** Once for each partition at the start, then on every change. */
  | ({ type: 'leadership'; leader: number | null; isr: number[]; replicas: number[] } & PartitionRef)
  /** One replica's own log now ends at `end`, because it appended or cut. Only where the cluster reveals it. */
  | ({ type: 'replica'; broker: number; end: number; cut: boolean } & PartitionRef)
  | { type: 'broker'; broker: number; state: 'killed' | 'stopped' | 'running' }
  /** These followers get no data from `leader`; an empty list ends that. */
  | { type: 'replication-held'; leader: number; followers: number[] }
  /** The consumer group's committed offset on the input topic. */
  | { type: 'group-offset'; partition: number; offset: number };

export type EventBody = RunEventBody | ActorEventBody | ProxyEventBody | ClusterEventBody;

/** `t` is in milliseconds from the run's start, and never falls. */
export type RunEvent = EventBody & { t: number };

export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;

export type Emit = (event: EventBody) => void;
