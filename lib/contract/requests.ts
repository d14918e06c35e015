import * as z from 'zod';
import { CLIENT_IDS } from '@/lib/core/clients/types';
import { CONDITION_RANGES, type Conditions } from '@/lib/features/cost/types';
import { courseSchema } from '@/lib/features/lessons/agenda';
import { controlSchema } from '@/lib/features/rooms/changes';
import type { ClientMessages, RunCommand } from './socket';

const runId = z.string().max(64);
/** Scenarios, faults and settings are checked by the scenario's own rules, which give better messages. */
const checkedLater = z.looseObject({});

const cluster = z.enum(['embedded', 'local', 'external']);
const code = z.string().max(64);
const at = z.string().max(200).optional();

const command = z.discriminatedUnion('type', [
  z.object({ type: z.literal('press'), fault: checkedLater }),
  z.object({ type: z.literal('change'), settings: checkedLater }),
  z.object({
    type: z.literal('decide'),
    request: z.int(),
    choice: z.enum(['pass', 'lose-request', 'lose-ack', 'late', 'crash']),
  }),
  z.object({ type: z.literal(['hold', 'hold-commit', 'stop', 'skip', 'cancel']) }),
]) as unknown as z.ZodType<RunCommand>;

function within(name: keyof Conditions): z.ZodInt {
  const [min, max] = CONDITION_RANGES[name];
  return z.int().min(min).max(max);
}

const conditions = z.object({
  roundTripMs: within('roundTripMs'),
  batchSize: within('batchSize'),
  sendsAtOnce: within('sendsAtOnce'),
});

/** What the server takes for each message of a browser. */
export const REQUESTS = {
  start: z.object({
    scenario: checkedLater,
    stream: z.boolean(),
    cluster,
    played: z.boolean().default(true),
    order: z.int().min(0).optional(),
  }),
  watch: z.object({ runId, cursor: z.int().min(0) }),
  unwatch: z.object({ runId }),
  command: z.object({ runId, command }),
  clients: z.object({}),
  cost: z.object({ cluster, conditions, client: z.enum(CLIENT_IDS).default('kafkajs') }),
  'cost-cancel': z.unknown(),
  'trial:watch': z.object({ trialId: runId }),
  'room:join': z.object({
    code,
    key: z
      .string()
      .regex(/^[\w-]{24,64}$/)
      .optional(),
  }),
  'room:vote': z.object({ key: z.string(), option: z.string() }),
  'room:list': z.object({}),
  'room:open': z.object({ course: courseSchema }),
  'room:present': z.object({ code }),
  'room:control': z.object({ code, at, control: controlSchema }),
  'room:run': z.object({ code, at, cluster }),
  'room:totals': z.object({ code }),
  'room:spotlight': z.object({ code, seat: z.int() }),
  'room:end': z.object({ code }),
} satisfies Record<keyof ClientMessages, z.ZodType>;

export type Request<Name extends keyof ClientMessages> = z.output<(typeof REQUESTS)[Name]>;
