import type { Acks } from '@/lib/core/scenario/types';
import type { Messages } from '@/lib/i18n';
import type * as texts from '@/lib/i18n/en/check-remarks';

/** An application's own keys are taken to be for one of these, unless another is named. */
export const USUAL_CLIENTS = ['java', 'librdkafka', 'kafkajs'] as const;
/** Code gives these their settings as fields, options or keywords. */
export const CALLED_CLIENTS = ['sarama', 'kafka-go', 'franz-go', 'kafka-python', 'aiokafka'] as const;
export type CalledClient = (typeof CALLED_CLIENTS)[number];

export const CLIENTS = [...USUAL_CLIENTS, ...CALLED_CLIENTS] as const;
export type Client = (typeof CLIENTS)[number];

/** Also those that are recognised, but whose rules are not modelled. */
export type ClientName = keyof Messages['check']['client'];

export function isModelled(client: ClientName): client is Client {
  return CLIENTS.some((known) => known === client);
}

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

/** What a consumer that starts can give, the weakest first. `can-lose`: an offset can be committed before the work is done. */
export const CONSUMER_GUARANTEES = ['can-lose', 'at-least-once', 'transactional'] as const;
export type RunningConsumerGuarantee = (typeof CONSUMER_GUARANTEES)[number];
export type ConsumerGuarantee = RunningConsumerGuarantee | 'refused' | 'unknown';

export type DialectName = keyof Messages['check']['dialect'];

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
/** What only one client's rules read. */
export const JAVA_SETTINGS = [
  'max.block.ms',
  'metadata.recovery.strategy',
  'metadata.recovery.rebootstrap.trigger.ms',
] as const;
export const LIBRDKAFKA_SETTINGS = [
  'socket.timeout.ms',
  'enable.gapless.guarantee',
  'queue.buffering.backpressure.threshold',
  'queuing.strategy',
  'reconnect.backoff.ms',
  'reconnect.backoff.max.ms',
] as const;
export const CONSUMER_SETTINGS = [
  'isolation.level',
  'enable.auto.commit',
  'enable.auto.offset.store',
  'auto.offset.reset',
  'auto.commit.interval.ms',
  'max.poll.interval.ms',
  'max.poll.records',
  'session.timeout.ms',
  'heartbeat.interval.ms',
  'group.protocol',
] as const;
export const CLIENT_SETTINGS = [
  ...PRODUCER_SETTINGS,
  ...CONSUMER_SETTINGS,
  ...JAVA_SETTINGS,
  ...LIBRDKAFKA_SETTINGS,
];

export type SettingName =
  | (typeof CLIENT_SETTINGS)[number]
  | 'ack-mode'
  | 'async'
  | 'return.successes'
  | 'return.errors'
  | 'api.version'
  | 'commit-strategy'
  | 'processing.guarantee'
  | 'delivery.guarantee'
  | 'commit.interval.ms'
  | 'exactly.once.support'
  | 'connect.retries'
  | 'connect.backoff.ms'
  | 'connect.backoff.max.ms'
  | 'min.insync.replicas'
  | 'replication.factor';

export type Origin = 'written' | 'framework-default' | 'client-default' | 'assumed';

export interface Located {
  /** Set where the line is in a file beside the given one. */
  file?: string;
  line?: number;
}

export interface Setting extends Located {
  name: SettingName;
  /** Null when it is not set, or when it waits for a variable. */
  value: string | null;
  origin: Origin;
  /** The key as the file spells it. */
  key?: string;
  /** The placeholder that it came from, or that it waits for. */
  variable?: string;
}

/** A code is added by its text. */
export type RefusalCode = keyof typeof texts.refusals;
export type IgnoredCode = keyof typeof texts.ignored;
export type NoteCode = keyof typeof texts.notes;
export type UnknownCode = keyof typeof texts.undecided;
export type SideEffectCode = keyof typeof texts.sideEffects;

/** A setting, and the value that a fix gives it. */
export type Wanted = [SettingName, string];

/** Something to tell the user; lib/features/config/describe.ts has the words. */
export interface Remark<Code> extends Located {
  code: Code;
  key: string;
  /** The value, limit or other key that the sentence names. */
  detail?: string;
}

/** The settings that a client which starts really runs with. */
export interface Effective {
  acks: Acks;
  idempotent: boolean;
  transactional: boolean;
  /** Its framework takes a record for done while the client may still hold it. Set where that is the only way to lose. */
  isUnflushed?: true;
  retries: number;
  /** Only KafkaJS counts attempts to reconnect. */
  connectRetries: number | null;
  /** Their waits, which the producer's own `retry` does not change. */
  connectBackoff?: { firstMs: number; capMs: number };
  /** Java before 2.1 has no deadline, but drops a batch that it cannot send for so long. */
  expiryMs?: number;
  /** How long Java's send() waits for metadata, and when the client drops what it has at the latest. */
  metadata?: { waitMs: number; droppedAfterMs: number | null };
  inFlight: number;
  /** Null where there is no deadline. */
  deliveryTimeoutMs: number | null;
  transactionTimeoutMs: number;
  backoffMs: number;
  backoffMaxMs: number;
}

/** When an offset is committed. `auto-early` is a timer that can come before the work, and `before` always does. */
export type Commit = 'after' | 'auto' | 'auto-early' | 'before' | 'manual' | 'transaction' | 'unknown';

/** The consumer that a producer's answers for an output topic and an effect are about. */
export interface ConsumerBeside {
  /** If not, these are the defaults of the producer's client and framework. */
  inFile: boolean;
  /** Its place among the file's consumers. */
  index?: number;
  isolation: 'read_committed' | 'read_uncommitted' | 'unknown';
  commit: Commit;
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
  log: 'unconfirmed' | 'noRetries' | 'unflushed' | Exclude<RunningGuarantee, 'at-most-once'>;
  durability: { minInsyncReplicas: number; answer: Durability }[];
  output: 'once' | 'onceWithOffsets' | 'repeats' | 'skipsOrRepeats' | 'depends';
  effect: 'repeats' | 'skipsOrRepeats' | 'depends';
  /** What skips is not a timer: the framework goes on without a record whose handler keeps failing. */
  skipsFailed: boolean;
  readsAborted: boolean;
}

/** The longest outage that a send under way survives; null if there is no limit. */
export interface Outage {
  unreachableMs: number | null;
  limitedBy: SettingName;
  /** While the brokers answer with a retriable error, each attempt uses up a retry. */
  refusingMs: number | null;
  /** A new send fails sooner: after `waitMs` without metadata, and from `fromMs` on whatever the client knew. */
  newSends?: { waitMs: number; fromMs: number | null };
}

export interface VersionAnswer {
  /** The first release that gives this, and a value for `frameworkVersion` that chooses it. */
  from: string;
  /** The first release that no longer does. */
  before: string | null;
  guarantee: Guarantee;
}

/** What a check says of a producer and of a consumer alike. Its line is one of those that set it up. */
interface ClientCheck extends Located {
  name: string | null;
  dialect: DialectName;
  client: ClientName;
  /** Empty for a client that is not modelled. */
  clientVersion: string;
  settings: Setting[];
  refusals: Remark<RefusalCode>[];
  /** The variables that have no value, with the key that needs each. */
  missing: Remark<'missing'>[];
  ignored: Remark<IgnoredCode>[];
  /** Why the guarantee is unknown, apart from missing values. */
  undecided: Remark<UnknownCode>[];
  notes: Remark<NoteCode>[];
}

/** How long the work on one record may take on average, before the group drops the member. */
export interface RecordTime {
  ms: number;
  limitedBy: SettingName;
  /** How many records share that limit. */
  records: number;
}

export interface ConsumerCheck extends ClientCheck, Pick<ConsumerBeside, 'isolation' | 'commit'> {
  guarantee: ConsumerGuarantee;
  /** Which of its notes says why it commits when it does. */
  reason: NoteCode | null;
  /** The settings that this follows from. */
  deciding: SettingName[];
  recordTime: RecordTime | null;
}

export interface ProducerCheck extends ClientCheck {
  guarantee: Guarantee;
  acks: '0' | '1' | 'all' | null;
  idempotent: boolean | null;
  /** Where the framework's release decides and is not given, what each range of releases gives, oldest first. */
  byVersion: VersionAnswer[];
  consumer: ConsumerBeside;
  topic: TopicCheck;
  /** These three are null for a guarantee of refused or unknown, and the outage also where no figure would hold. */
  effective: Effective | null;
  answers: Answers | null;
  outage: Outage | null;
}

export interface ConfigCheck {
  /** The profiles that the file names, and those that were applied. */
  profiles: string[];
  activeProfiles: string[];
  /** The cloud platforms that switch a document on. None applies unless `cloudPlatform` names it. */
  cloudPlatforms: string[];
  hasConsumer: boolean;
  producers: ProducerCheck[];
  consumers: ConsumerCheck[];
}

export interface ConfigFile {
  /** Without its folder. */
  name: string;
  text: string;
}

export interface CheckOptions {
  fileName?: string;
  /** The `application-<profile>` files beside it. */
  beside?: ConfigFile[];
  cloudPlatform?: string;
  /** The release of the framework, such as Spring Cloud Stream 5.0.2. */
  frameworkVersion?: string;
  /** One name, or several with commas. */
  profile?: string;
  client?: Client;
  clientVersion?: string;
  /** The clients that the service's code takes from Spring Boot, which builds them even where no key names them. */
  injected?: ('producer' | 'consumer')[];
  /** Values for the file's placeholders. */
  variables?: Record<string, string>;
  minInsyncReplicas?: number;
  replicationFactor?: number;
}
