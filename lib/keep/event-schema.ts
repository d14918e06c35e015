import { z } from 'zod';
import type { EventOf, RunEvent } from '@/lib/events/types';
import { LIMITS } from '@/lib/limits';
import { FAULT_KINDS, faultSchema } from '@/lib/scenario/fault-schema';
import { parseScenario } from '@/lib/scenario/parse';
import { writtenScenarioSchema } from '@/lib/scenario/schema';
import type { Change } from '@/lib/scenario/types';

// Whatever a fold uses as an index or as the end of a loop is bounded here.
const count = z.int().min(0);
const message = count.max(LIMITS.messages);
const messages = z.array(message);
const partition = count.max(LIMITS.partitions - 1);
const brokers = z.array(count).max(1000);
const name = z.string().max(200);
const error = name.nullable();
const flag = z.boolean();

const request = { request: count };
const span = { producer: count, first: message, last: message };
const place = { topic: z.enum(['input', 'output']), partition };
const batch = { producerId: z.int(), epoch: z.int(), sequence: z.int(), transactional: flag, messages };

const scenario = z.unknown().transform((written) => parseScenario(written, { endless: true }));
const change = z
  .unknown()
  .transform((written) => writtenScenarioSchema.parse({ changes: [written] }).changes?.[0] as Change);

type Shape<Event> = { [Key in Exclude<keyof Event, 'type' | 't'>]: z.ZodType<Event[Key]> };

const SHAPES: { [Type in RunEvent['type']]: Shape<EventOf<Type>> } = {
  started: {
    scenario,
    environment: z.looseObject({
      acklab: name,
      client: name,
      cluster: z.enum(['embedded', 'local', 'external']),
      kafka: name.optional(),
    }),
    stream: flag,
  },
  'fault-fired': {
    fault: count.max(LIMITS.faults),
    kind: z.enum(FAULT_KINDS),
    messages,
    request: count.optional(),
  },
  'fault-recorded': { fault: faultSchema },
  'change-recorded': { change },
  armed: { kinds: z.array(z.enum([...FAULT_KINDS, 'hold'])) },
  held: { ...request, timeoutMs: count },
  released: request,
  outage: { active: flag },
  stalled: { ms: z.number(), messages },
  healing: {},
  settled: {},
  'producer-started': {
    producer: count,
    settings: z.unknown().transform((producer) => parseScenario({ producer }).producer),
    reason: z.enum(['first', 'change', 'restart', 'crash', 'zombie', 'failed-abort']),
  },
  'unit-begun': {
    ...span,
    transactional: flag,
    again: z.enum(['resend', 'restart', 'crash', 'zombie']).optional(),
  },
  told: { ...span, outcome: z.enum(['success', 'error', 'aborted', 'forgotten']), error: name.optional() },
  'timed-out': request,
  'producer-crashed': { producer: count },
  'producer-frozen': { producer: count, message },
  'producer-woke': { producer: count },
  'zombie-ended': { ...span, error: name.optional() },
  'consumer-started': { consumer: count },
  'consumer-crashed': { consumer: count, message },
  'consumer-position': { consumer: count, partition, offset: z.int() },
  booked: { consumer: count, message, partition, offset: count, ignored: flag },
  request: {
    ...request,
    api: z.enum(['produce', 'end-txn']),
    producer: count,
    connection: count,
    broker: count,
    messages,
    batches: z.array(z.object({ ...batch, partition, attempt: count })),
    acks: z.literal([0, 1, 'all']).optional(),
    commit: flag.optional(),
  },
  forwarded: request,
  answered: { ...request, error, partitions: z.array(z.object({ partition, error, offset: z.int() })) },
  delivered: { ...request, error },
  dropped: { ...request, leg: z.enum(['request', 'answer']) },
  'connection-closed': { connection: count, by: z.enum(['proxy', 'broker', 'client']) },
  batch: { ...place, ...batch, offset: count },
  marker: { ...place, offset: count, producerId: z.int(), epoch: z.int(), commit: flag },
  truncated: { ...place, offset: count },
  watermarks: { ...place, high: count, lastStable: count },
  leadership: { ...place, leader: count.nullable(), isr: brokers, replicas: brokers },
  replica: { ...place, broker: count, end: count, cut: flag },
  broker: { broker: count, state: z.enum(['killed', 'stopped', 'running']) },
  'replication-held': { leader: count, followers: brokers },
  'group-offset': { partition, offset: z.int() },
};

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
