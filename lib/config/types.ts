import type { Acks } from '@/lib/scenario/types';

export const CLIENTS = ['java', 'librdkafka', 'kafkajs'] as const;
export type Client = (typeof CLIENTS)[number];

/** What a producer that starts can give. */
export const GUARANTEES = [
  'no-guarantee',
  'at-most-once',
  'at-least-once',
  'idempotent',
  'transactional',
] as const;
export type RunningGuarantee = (typeof GUARANTEES)[number];
export type Guarantee = RunningGuarantee | 'refused' | 'unknown';

export type DialectName =
  | 'plain'
  | 'dotnet'
  | 'startup-log'
  | 'spring-boot'
  | 'cloud-stream'
  | 'quarkus'
  | 'micronaut'
  | 'streams'
  | 'connect'
  | 'kafkajs';

export const IN_FLIGHT = 'max.in.flight.requests.per.connection';

/** Settings go by Java's names, whatever the client calls them. */
export const PRODUCER_SETTINGS = [
  'acks',
  'enable.idempotence',
  'retries',
  IN_FLIGHT,
  'transactional.id',
  'delivery.timeout.ms',
  'request.timeout.ms',
  'linger.ms',
  'retry.backoff.ms',
  'retry.backoff.max.ms',
  'transaction.timeout.ms',
] as const;
export const CONSUMER_SETTINGS = [
  'isolation.level',
  'enable.auto.commit',
  'enable.auto.offset.store',
] as const;

export type ProducerSetting = (typeof PRODUCER_SETTINGS)[number];
export type SettingName =
  | ProducerSetting
  | (typeof CONSUMER_SETTINGS)[number]
  | 'ack-mode'
  | 'processing.guarantee'
  | 'exactly.once.support'
  | 'connect.retries'
  | 'connect.backoff.ms'
  | 'connect.backoff.max.ms'
  | 'min.insync.replicas'
  | 'replication.factor';

export type Origin = 'written' | 'framework-default' | 'client-default' | 'assumed';

export interface Setting {
  name: SettingName;
  /** Null when it is not set, or when it waits for a variable. */
  value: string | null;
  origin: Origin;
  line?: number;
  /** The key as the file spells it. */
  key?: string;
  /** The placeholder that it came from, or that it waits for. */
  variable?: string;
}

export type RefusalCode =
  | 'badValue'
  | 'trailingComment'
  | 'idempotenceNeedsAcks'
  | 'idempotenceNeedsRetries'
  | 'tooManyInFlight'
  | 'transactionNeedsIdempotence'
  | 'deliveryTimeoutTooShort'
  | 'deliveryTimeoutBelowLinger'
  | 'deliveryTimeoutAboveTransaction'
  | 'removedValue'
  | 'transactionNeedsExactlyOnce'
  | 'unknownProperty';

export type IgnoredCode =
  'notRead' | 'otherClient' | 'topicSetting' | 'overridden' | 'forced' | 'behindBom' | 'noTransaction';

export type NoteCode =
  | 'idempotenceSilentlyOff'
  | 'idempotenceBug'
  | 'frameworkAcks'
  | 'frameworkIdempotenceOff'
  | 'canReorder'
  | 'kafkajsIdempotence'
  | 'matchedByEnding'
  | 'transactionNeedsCode'
  | 'workerMustAgree'
  | 'frameworkResends';

/** Something to tell the user; lib/config/describe.ts has the words. */
export interface Finding<Code> {
  code: Code;
  key: string;
  line?: number;
  /** The value, limit or other key that the sentence names. */
  detail?: string;
}

/** The settings that a client which starts really runs with. */
export interface Effective {
  acks: Acks;
  idempotent: boolean;
  transactional: boolean;
  retries: number;
  /** Only KafkaJS counts attempts to reconnect. */
  connectRetries: number | null;
  /** Their waits, which the producer's own `retry` does not change. */
  connectBackoff?: { firstMs: number; capMs: number };
  /** Java before 2.1 has no deadline, but drops a batch that it cannot send for so long. */
  expiryMs?: number;
  inFlight: number;
  /** Null where there is no deadline. */
  deliveryTimeoutMs: number | null;
  transactionTimeoutMs: number;
  backoffMs: number;
  backoffMaxMs: number;
}

export interface ConsumerCheck {
  /** If not, these are the defaults of the producer's client and framework. */
  inFile: boolean;
  isolation: 'read_committed' | 'read_uncommitted' | 'unknown';
  /** `auto-early` can commit an offset before its message is processed. */
  commit: 'after' | 'auto' | 'auto-early' | 'manual' | 'transaction' | 'unknown';
  settings: Setting[];
}

export interface TopicCheck {
  replicationFactor: number;
  /** Both 1 and 2 until the topic is known. */
  minInsyncReplicas: number[];
  settings: Setting[];
}

export type Durability = 'unconfirmed' | 'leaderOnly' | 'oneCopy' | 'replicated' | 'neverWritable';

export interface Answers {
  log: 'unconfirmed' | 'noRetries' | Exclude<RunningGuarantee, 'at-most-once'>;
  durability: { minInsyncReplicas: number; answer: Durability }[];
  output: 'once' | 'onceWithOffsets' | 'repeats' | 'skipsOrRepeats' | 'depends';
  effect: 'repeats' | 'skipsOrRepeats' | 'depends';
  readsAborted: boolean;
}

/** The longest outage that a send under way survives; null if there is no limit. */
export interface Outage {
  unreachableMs: number | null;
  limitedBy: SettingName;
  /** While the brokers answer with a retriable error, each attempt uses up a retry. */
  refusingMs: number | null;
}

export interface ProducerCheck {
  name: string | null;
  dialect: DialectName;
  client: Client;
  clientVersion: string;
  guarantee: Guarantee;
  acks: '0' | '1' | 'all' | null;
  idempotent: boolean | null;
  settings: Setting[];
  refusals: Finding<RefusalCode>[];
  /** The variables that have no value, with the key that needs each. */
  missing: Finding<'missing'>[];
  ignored: Finding<IgnoredCode>[];
  notes: Finding<NoteCode>[];
  consumer: ConsumerCheck;
  topic: TopicCheck;
  /** These three are null for a guarantee of refused or unknown. */
  effective: Effective | null;
  answers: Answers | null;
  outage: Outage | null;
}

export interface ConfigCheck {
  /** The profiles that the file names, and those that were applied. */
  profiles: string[];
  activeProfiles: string[];
  hasConsumer: boolean;
  producers: ProducerCheck[];
}

export interface CheckOptions {
  fileName?: string;
  /** One name, or several with commas. */
  profile?: string;
  client?: Client;
  clientVersion?: string;
  /** Values for the file's placeholders. */
  variables?: Record<string, string>;
  minInsyncReplicas?: number;
  replicationFactor?: number;
}
