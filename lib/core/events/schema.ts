// The one statement of what an event is. `types.ts` reads the types from it, and a recording is checked against it.
import * as z from 'zod';
import { FAULT_KINDS, PRODUCER_REQUESTS } from '@/lib/core/faults/catalogue';
import { faultSchema } from '@/lib/core/faults/schema';
import { parseRecordedScenario, parseScenario } from '@/lib/core/scenario/parse';
import { writtenScenarioSchema } from '@/lib/core/scenario/schema';
import type { Change } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';

// Whatever a fold uses as an index or as the end of a loop is bounded here.
const count = z.int().min(0);
const message = count.max(LIMITS.messages);
const messages = z.array(message);
const partition = count.max(LIMITS.watchedPartitions - 1);
const brokers = z.array(count).max(1000);
const name = z.string().max(200);
/** Kafka's error name, or null for success. */
const error = name.nullable();
const flag = z.boolean();

const request = { request: count };
const partitions = z.array(partition).max(LIMITS.watchedPartitions);
const consumer = { consumer: count };
const span = { producer: count, first: message, last: message };
/** A topic is named by its part in the run, because its real name is new each time. */
const place = { topic: z.enum(['input', 'output', 'deadLetter']), partition };
/** The header of a record batch. Without idempotence, producerId is -1, and epoch and sequence mean nothing. */
const batch = {
  producerId: z.int(),
  epoch: z.int(),
  sequence: z.int(),
  transactional: flag,
  /** The message number of each record, in order; 0 for a record that is not the run's. */
  messages,
};

const ofRun = {
  /** The first event. It comes again if the run is repeated after a stall: a fold then starts afresh. */
  started: {
    scenario: z.unknown().transform(parseRecordedScenario),
    environment: z.object({
      acklab: name,
      client: name,
      cluster: z.enum(['embedded', 'local', 'external']),
      /** Apache Kafka's version, where acklab knows it. */
      kafka: name.optional(),
      clock: z.enum(['simulated', 'real']),
    }),
    stream: flag,
    /** Only where acklab starts, restarts and ends a service of the user's: what it was given, and what it can see. */
    service: z
      .object({ input: flag, output: flag, deadLetter: flag, ledger: flag, accepted: flag })
      .optional(),
  },
  /** `fault` is its index in the scenario's list, live presses included. */
  'fault-fired': {
    fault: count.max(LIMITS.faults),
    kind: z.enum(FAULT_KINDS),
    messages,
    request: count.optional(),
    /** The number of the consumer's commit that it hit. */
    commit: count.optional(),
  },
  /** A live press has met its message, and is appended to the scenario's faults. Its fault-fired follows. */
  'fault-recorded': { fault: faultSchema },
  /** A live change of settings has taken effect, and is appended to the scenario's changes. */
  'change-recorded': {
    change: z
      .unknown()
      .transform((written) => writtenScenarioSchema.parse({ changes: [written] }).changes?.[0] as Change),
  },
  /** The live presses that still wait for their occasion. */
  armed: { kinds: z.array(z.enum([...FAULT_KINDS, 'hold', 'hold-commit'])) },
  /** A breakpoint holds this request until the user decides, or until `released`. */
  held: { ...request, timeoutMs: count },
  released: request,
  /** The same for a commit of the consumer's. */
  'commit-held': { commit: count, timeoutMs: count },
  'commit-released': { commit: count },
  outage: { active: flag },
  /** The machine froze for long enough to have changed a timeout of these messages. */
  stalled: { ms: z.number(), messages },
  /** The application is done; faults are lifted and the cluster settles. */
  healing: {},
  /** The last event: nothing is under way, so what is missing now is lost. */
  settled: {},
};

/** `producer` and `consumer` number the instances from 1; a successor gets the next number. */
const ofParticipants = {
  'producer-started': {
    producer: count,
    settings: z.unknown().transform((producer) => parseScenario({ producer }).producer),
    reason: z.enum(['first', 'change', 'restart', 'crash', 'zombie', 'failed-abort']),
  },
  /** The application takes up messages first..last. `again` says why it does so a second time. */
  'unit-begun': {
    ...span,
    transactional: flag,
    again: z.enum(['resend', 'restart', 'crash', 'zombie']).optional(),
  },
  /** What the application learnt of a unit. The last one counts. `error` is Kafka's name for it, or the client's. */
  told: { ...span, outcome: z.enum(['success', 'error', 'aborted', 'forgotten']), error: name.optional() },
  /** The client gave up waiting. The connection stays open. */
  'timed-out': request,
  'producer-crashed': { producer: count },
  'producer-frozen': { producer: count, message },
  'producer-woke': { producer: count },
  /** How the woken zombie fared; it is not what the application was told. */
  'zombie-ended': { ...span, error: name.optional() },
  /** `member` is its place in the group, from 1. A successor inherits that, with its instance and transactional id. */
  'consumer-started': {
    ...consumer,
    member: count.max(LIMITS.membersAtOnce),
    /** These two only for a program of the user's, in which one process may have several. */
    instance: count.optional(),
    isStatic: flag.optional(),
  },
  'consumer-crashed': { ...consumer, message },
  'consumer-frozen': { ...consumer, message },
  'consumer-woke': consumer,
  /** It begins to shut down in good order: by a fault at `message`, or without one because the run is at its end. */
  'consumer-stopping': { ...consumer, message: message.optional() },
  'consumer-stopped': consumer,
  /** Its client has given up. The process opens a new one, and goes on where it was. */
  'consumer-gave-up': { ...consumer, error: name },
  /** Without any fault, the group has read this message again and again. From here on, bookings take no time. */
  'consumer-stuck': { ...consumer, message },
  /** The application has been handed this record. */
  taken: { ...consumer, message, partition, offset: count },
  /** Only for a booking that takes time. */
  'booking-begun': { ...consumer, message, ms: count },
  /** `next` is what the application does about it. */
  'booking-failed': { ...consumer, message, attempt: count, next: z.enum(['retry', 'skip', 'dead-letter']) },
  /** The application's commit has thrown, because the group has moved on. A client may know that without asking. */
  'commit-thrown': { ...consumer, message, error: name },
  /** The next offset that the consumer will read from the input topic. */
  'consumer-position': { consumer: count, partition, offset: z.int() },
  /** An effect outside Kafka, such as a database row. `ignored`: the ledger knew the message, and booked nothing. */
  booked: { consumer: count, message, partition, offset: count, ignored: flag },
};

/**
 * The Produce and EndTxn requests of the bank's producer or the user's program, numbered from 1. A request that goes
 * through has `request` (it left the client), `forwarded` (it reached the broker), `answered` and `delivered` (the answer
 * reached the client); with acks=0, only the first two. `dropped` ends it at any point.
 */
const ofProxy = {
  request: {
    ...request,
    api: z.enum(PRODUCER_REQUESTS),
    producer: count,
    connection: count,
    broker: count,
    /** Of a Produce: those of its batches. Of an EndTxn: those of its transaction. */
    messages,
    /** Empty for an EndTxn. `attempt` is that of the batch's first message, from 1, over all producers. */
    batches: z.array(z.object({ ...batch, partition, attempt: count })),
    acks: z.literal([0, 1, 'all']).optional(),
    commit: flag.optional(),
  },
  forwarded: request,
  /** What the broker really answered. `error` is the first error, if any; `offset` that of a first record, or -1. */
  answered: { ...request, error, partitions: z.array(z.object({ partition, error, offset: z.int() })) },
  /** What the client got, which a fault may have changed or made up. */
  delivered: { ...request, error },
  /** `request`: it never reached the broker. `answer`: it did, and the client will hear nothing. */
  dropped: { ...request, leg: z.enum(['request', 'answer']) },
  /** The moment at which the client can notice. Only for a connection that carried such a request. */
  'connection-closed': { connection: count, by: z.enum(['proxy', 'broker', 'client']) },
};

/**
 * `batch`, `marker` and `truncated` describe one log for each partition: the leader's, in offset order, without
 * gaps. The embedded cluster reports an append at once; Apache Kafka shows it only below the high watermark.
 */
const ofCluster = {
  batch: { ...place, ...batch, offset: count },
  marker: { ...place, offset: count, producerId: z.int(), epoch: z.int(), commit: flag },
  /** A new leader lacks what was reported from `offset` on. */
  truncated: { ...place, offset: count },
  watermarks: { ...place, high: count, lastStable: count },
  /** Once for each partition at the start, then on every change. */
  leadership: { ...place, leader: count.nullable(), isr: brokers, replicas: brokers },
  /** One replica's own log now ends at `end`, because it appended or cut. Only where the cluster reveals it. */
  replica: { ...place, broker: count, end: count, cut: flag },
  broker: { broker: count, state: z.enum(['killed', 'stopped', 'running']) },
  /** These followers get no data from `leader`; an empty list ends that. */
  'replication-held': { leader: count, followers: brokers },
  /** The consumer group's committed offset on the input topic. */
  'group-offset': { partition, offset: z.int() },
};

/** The consumer group, as its members' requests and the coordinator's answers show it. */
const ofGroup = {
  /** It asks to join, or to join again. An eager member keeps no partition meanwhile. */
  'member-joining': { ...consumer, keeps: partitions },
  /** All that it owns from now on. With `group.protocol=consumer`, the generation is its member epoch. */
  'member-assigned': { ...consumer, generation: z.int(), partitions },
  /** The answer to a heartbeat, a join or a sync. REBALANCE_IN_PROGRESS only asks it to join again. */
  'member-refused': { ...consumer, error: name },
  /** `reason` is in the client's own words, where its request has them. */
  'member-left': { ...consumer, reason: name.optional() },
  /** acklab has done what the session time-out of this dead or frozen member would have done after `timeoutMs`. */
  'session-ended': { ...consumer, timeoutMs: count },
  /**
   * Commits are numbered from 1. In a transaction the offsets come first, and an EndTxn that commits makes them
   * count. `messages` are those that this client has taken, and that it commits for the first time. `generation` is
   * -1 if the request names none.
   */
  'commit-sent': {
    ...consumer,
    commit: count,
    api: z.enum(['offset-commit', 'txn-offset-commit', 'end-txn']),
    generation: z.int(),
    offsets: z.array(z.object({ partition, offset: z.int() })),
    messages,
  },
  /** `answer` is what the broker said, and `heard` what the client got. Each is left out if there was none. */
  'commit-ended': { commit: count, answer: error.optional(), heard: error.optional() },
};

const ofOwnClient = {
  /**
   * `name` is such as orders-0. Its number is the only one in the run, whatever its topic. Events count their offsets
   * from `firstOffset`, where its log ended then. What is written to an `other` topic is not judged.
   */
  'partition-adopted': {
    partition,
    topic: z.enum([...place.topic.options, 'other']),
    name: z.string().max(300),
    firstOffset: count,
  },
  /** A Fetch answer has brought its client these, at the offsets from `offset` on. The application may not have them yet. */
  fetched: { ...consumer, partition, offset: count, messages },
  /** At the end, for each topic that a group has read, in records. `group` is null for a consumer without one. */
  'group-summed': {
    group: z.string().max(300).nullable(),
    topic: z.string().max(300),
    delivered: count,
    deliveredAgain: count,
    /** Of those that were delivered. */
    committed: count,
  },
  refused: { what: z.enum(['request', 'topic-setting']), detail: z.string().max(LIMITS.refusalLength) },
  /** Exactly one of `status` and `signal` is null. `stopped`: acklab had asked it to end. */
  'command-ended': { status: z.int().nullable(), signal: name.nullable(), stopped: flag },
  /**
   * Of the messages without an id. `equal`: another has the same key and value. `assumed`: a later record was taken
   * for its retry, without proof. `doubtful`: that record may just as well have been a new message, or the reverse.
   */
  identified: { equal: messages, assumed: messages, doubtful: messages },
};

/** Only in a run with `service`. acklab's own writes to the input are a `unit-begun` and a `told` of producer 0. */
const ofService = {
  /**
   * Each start of the command is an instance, numbered from 1. A successor inherits its `place`. `reason`: why the one
   * before it is gone, or `second` if it runs beside another.
   */
  'instance-started': {
    instance: count,
    place: count,
    reason: z.enum(['first', 'second', 'crash', 'shutdown', 'exit']),
  },
  /** Its first request has reached the proxy. */
  'instance-connected': { instance: count },
  /** acklab has sent its process group this signal: by a fault at `message`, or without one at the run's end. */
  'instance-signalled': {
    instance: count,
    signal: z.enum(['SIGKILL', 'SIGTERM', 'SIGSTOP', 'SIGCONT']),
    message: message.optional(),
  },
  'instance-ended': { instance: count, status: z.int().nullable(), signal: name.nullable() },
  /**
   * What `--booked` prints now and did not before, once for each effect; and what it no longer prints. With `after`, it
   * was asked once that instance had ended, and before a successor began.
   */
  'ledger-read': { messages, gone: messages, after: count.optional() },
  /** At the end: what `--accepted` prints. Some may never have reached the proxy. */
  accepted: { messages },
  /** At the end: the user's own id of each message from 1 on, or an empty text. */
  named: { ids: z.array(name).max(LIMITS.recordedMessages) },
  /** At the end: what its client has called itself, by its software or else its client id, and its group's assignor. */
  'client-named': { client: name, assignor: name.optional() },
};

const SHAPES = {
  ...ofRun,
  ...ofParticipants,
  ...ofProxy,
  ...ofCluster,
  ...ofGroup,
  ...ofOwnClient,
  ...ofService,
};

type BodiesOf<Shapes extends Record<string, z.ZodRawShape>> = {
  [Type in keyof Shapes]: z.output<z.ZodObject<{ type: z.ZodLiteral<Type & string> } & Shapes[Type]>>;
}[keyof Shapes];

export type EventBody = BodiesOf<typeof SHAPES>;
export type ClusterEventBody = BodiesOf<typeof ofCluster>;

/** `t` is in milliseconds from the run's start, and never falls. */
export type RunEvent = EventBody & { t: number };

const SCHEMAS = new Map(
  Object.entries(SHAPES).map(([type, shape]) => [
    type,
    z.object({ type: z.literal(type), ...shape, t: z.number().min(0) }),
  ]),
);

/** Throws if it is no event of the current version. Keys that it does not know are dropped: the folds look for keys. */
export function parseEvent(written: unknown): RunEvent {
  const schema = SCHEMAS.get((written as { type?: string } | null)?.type ?? '');
  if (!schema) throw new Error('its type is unknown');
  return schema.parse(written) as RunEvent;
}
