import type { Acks, ConsumerSettings, ProducerSettings } from '@/lib/core/scenario/types';

export const CLIENT_IDS = ['kafkajs', 'java', 'librdkafka'] as const;
export type ClientId = (typeof CLIENT_IDS)[number];
/** These run in child processes, and so only on the real clock. */
export type ChildClientId = Exclude<ClientId, 'kafkajs'>;
export const isChildClient = (client: ClientId): client is ChildClientId => client !== 'kafkajs';
/** What a user may have to install for one of them. */
export type Tool = 'java' | 'maven' | 'python';
/** Why a browser cannot run a client: a tool that the server lacks, or that it has only a seat. */
export type ClientObstacles = Partial<Record<ClientId, Tool | 'seat'>>;

export const ASSIGNORS = ['range', 'roundrobin', 'sticky', 'cooperative-sticky'] as const;

/** The consumer's settings that a scenario holds only where they were written. */
export type GroupKey = {
  [Key in keyof ConsumerSettings]-?: undefined extends ConsumerSettings[Key] ? Key : never;
}[keyof ConsumerSettings];

/** What a client's consumer can do. */
export interface ConsumerProfile {
  /** A setting that it lacks is left out. Null is for one that is off unless it is written. */
  defaults: { [Key in GroupKey]?: ConsumerSettings[Key] | null } & Record<
    'session.timeout.ms' | 'heartbeat.interval.ms',
    number
  >;
  assignors: readonly (typeof ASSIGNORS)[number][];
  hasStaticMembers: boolean;
  /** How long it waits for the answer to a commit. */
  requestTimeoutMs: number;
  /** It refuses a max.poll.interval.ms below session.timeout.ms. */
  pollIntervalBoundsSession?: true;
  /** It refuses a list of eager and cooperative assignors. */
  refusesMixedAssignors?: true;
}

/** A configuration as a client takes it, under its own names. */
export type Properties = Record<string, string>;

export type IdempotenceKey = 'acks' | 'retries' | 'max.in.flight.requests.per.connection';

export interface IdempotenceSettings {
  acks: Acks;
  retries: number;
  inFlight?: number;
}

/** The times that bound each other. */
export interface Timeouts {
  lingerMs: number;
  requestTimeoutMs: number;
  /** Null without transactions. */
  transactionTimeoutMs: number | null;
}

/** What the wire shows of a client that departs from the Java client. The judge looks for each in every run. */
export type Symptom = KafkaJsSymptom | LibrdkafkaSymptom;

type LibrdkafkaSymptom = 'close-skips-records' | 'epoch-changed';

export type KafkaJsSymptom =
  | 'sequence-reused'
  | 'sequence-changed'
  | 'aborted-sequence-reused'
  | 'resend-deduplicated'
  | 'repartitioned-retry'
  | 'message-never-sent'
  | 'commit-not-retried'
  | 'one-in-flight-reorders'
  | 'idempotent-reorders'
  | 'sends-swapped'
  | 'wrong-broker'
  | 'aborted-record-delivered'
  | 'zombie-not-fenced';

/** The code of a warning that blames the client. */
export type DefectCode =
  `kafkajs-${KafkaJsSymptom}` | `librdkafka-${LibrdkafkaSymptom}` | 'client-sequence-reused';

export interface Defect {
  code: DefectCode;
  symptom: Symptom;
  /** A habit differs from the Java client without being wrong. */
  kind: 'defect' | 'habit';
  /** The anomaly that it can be the cause of: in the log or, for the last three, behind the consumer. */
  explains:
    | 'lost'
    | 'failed'
    | 'duplicated'
    | 'reordered'
    | 'writtenDespiteError'
    | 'phantom'
    | 'output.duplicated'
    | 'ledger.lost'
    | null;
  /** Its symptom is harmless in most runs, so it is named only for the messages that have that anomaly. */
  onlyIfHarmful?: true;
  /** It makes the client retry, with no fault on that message. */
  causesRetries?: true;
}

export interface ClientProfile {
  /** Where two explain one message's anomaly, the earlier is its cause. */
  defects: readonly Defect[];
}

/** A client that acklab can run, and whose rules it therefore knows. */
export interface KnownClient extends ClientProfile {
  /** As an environment's `client` begins. */
  id: ClientId;
  name: string;
  version: string;
  /** What it does unless told otherwise, by the Java client's names. */
  defaults: Record<string, string>;
  consumer: ConsumerProfile;
  /** The settings that keep an idempotent producer from starting or from sending. */
  refusedWithIdempotence(settings: IdempotenceSettings): IdempotenceKey[];
  /** The least and the most that it starts with, where a scenario could go beyond that. */
  rangeOf(key: string, timeouts: Timeouts): [least: number, most: number] | undefined;
  /** How long after a request's time-out it may go on waiting. */
  timeoutNoticedWithinMs: number;
}

export interface ChildProfile extends KnownClient {
  id: ChildClientId;
  /** What a run gives to the library, for settings under the Java client's names. */
  producerProperties(settings: Partial<ProducerSettings>): Properties;
  consumerProperties(settings: Record<string, string | number | boolean | undefined>): Properties;
}
