import { z } from 'zod';
import { ERROR_CODES, type ErrorName } from '@/lib/kafka/errors';
import { LIMITS } from '@/lib/limits';
import { withSuggestion } from './suggest';
import type { Fault, FaultKind } from './types';
import { fraction, messageNumber, milliseconds, oneOf, wholeNumber } from './values';

const ERROR_NAMES = Object.keys(ERROR_CODES).filter((name) => name !== 'NONE') as ErrorName[];

const error = z.preprocess(
  (value) => (typeof value === 'string' ? value.trim().toUpperCase() : value),
  z.enum(ERROR_NAMES, {
    error: ({ input }) => withSuggestion('must be the name of a Kafka error', input, ERROR_NAMES),
  }),
);

const trigger = {
  message: messageNumber.optional(),
  probability: fraction.optional(),
  times: wholeNumber(1, LIMITS.messages).optional(),
};

const target = {
  request: oneOf('produce', 'end-txn').default('produce'),
  attempt: wholeNumber(1, LIMITS.attemptsPerMessage).default(1),
  holdMs: milliseconds(0).default(0),
};

const ms = milliseconds(0);

export const FAULT_OPTIONS = {
  'lose-request': target,
  'lose-ack': target,
  'delay-request': { ms, ...target },
  'delay-ack': { ms, ...target },
  reject: { error, ...target },
  'fail-after-write': { error, ...target },
  outage: { ms },
  'crash-producer': { when: oneOf('before-ack', 'before-send', 'after-success').default('before-ack') },
  'zombie-producer': {},
  'abort-transaction': {},
  'crash-consumer': {},
  'crash-leader': { when: oneOf('before-replication', 'before-ack').default('before-replication') },
  'stall-replication': { ms, followers: wholeNumber(1, 2).default(1) },
  'stop-followers': { ms: ms.optional() },
} satisfies Record<FaultKind, z.ZodRawShape>;

export const FAULT_KINDS = Object.keys(FAULT_OPTIONS) as FaultKind[];

export const FAULT_TRIGGER_KEYS: string[] = Object.keys(trigger);

const variants = FAULT_KINDS.map((kind) =>
  z.strictObject({ kind: z.literal(kind), ...trigger, ...FAULT_OPTIONS[kind] }),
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
