import * as z from 'zod';
import { withSuggestion } from '@/lib/core/scenario/suggest';
import type { Fault, FaultOf } from '@/lib/core/scenario/types';
import { fraction, messageNumber, text, wholeNumber } from '@/lib/core/scenario/values';
import { LIMITS } from '@/lib/limits';
import { FAULT_KINDS, FAULTS, type FaultKind } from './catalogue';

const trigger = {
  message: messageNumber.optional(),
  probability: fraction.optional(),
  times: wholeNumber(1, LIMITS.messages).optional(),
  topic: text.optional(),
};

export function keysOfFault(kind: FaultKind): string[] {
  return ['kind', ...Object.keys({ ...trigger, ...FAULTS[kind].options })];
}

const variants = FAULT_KINDS.map((kind) =>
  z.strictObject({ kind: z.literal(kind), ...trigger, ...FAULTS[kind].options }),
) as unknown as [z.ZodObject];

function unknownKind({ input }: { input?: unknown }): string {
  if (typeof input !== 'object' || input === null)
    return 'must be a map such as { kind: lose-ack, message: 3 }';
  const kind = 'kind' in input ? input.kind : undefined;
  return withSuggestion(`must be one of ${FAULT_KINDS.join(', ')}`, kind, FAULT_KINDS);
}

export const faultSchema = z.discriminatedUnion('kind', variants, {
  error: unknownKind,
}) as unknown as z.ZodType<Fault>;

/** Options that are left out take their defaults, or else the catalogue's example. */
export function newFault<Kind extends FaultKind>(kind: Kind, options: Partial<FaultOf<Kind>> = {}): Fault {
  return faultSchema.parse({ kind, ...FAULTS[kind].example, ...options });
}
