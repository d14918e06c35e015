import { z } from 'zod';
import type { RunCommand } from './socket';

const runId = z.string().max(64);
/** Scenarios, faults and settings are checked by the scenario's own rules, which give better messages. */
const checkedLater = z.looseObject({});

export const clusterKind = z.enum(['embedded', 'local', 'external']);

export const startSchema = z.object({
  scenario: checkedLater,
  stream: z.boolean(),
  cluster: clusterKind,
});

export const watchSchema = z.object({ runId, cursor: z.int().min(0) });

export const unwatchSchema = z.object({ runId });

const command = z.discriminatedUnion('type', [
  z.object({ type: z.literal('press'), fault: checkedLater }),
  z.object({ type: z.literal('change'), settings: checkedLater }),
  z.object({
    type: z.literal('decide'),
    request: z.int(),
    choice: z.enum(['pass', 'lose-request', 'lose-ack', 'late']),
  }),
  z.object({ type: z.literal(['hold', 'stop', 'cancel']) }),
]) as unknown as z.ZodType<RunCommand>;

export const commandSchema = z.object({ runId, command });
