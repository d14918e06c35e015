import * as z from 'zod';
import { LIMITS } from '@/lib/limits';

// Zod's code generator needs eval, which the pages' content security policy forbids.
z.config({ jitless: true });

/** People copy settings out of properties files, where every value is text and case does not count. */
function asTyped(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const text = value.trim().toLowerCase();
  if (/^-?\d+(_\d{3})*$/.test(text)) return Number(text.replaceAll('_', ''));
  if (text === 'true' || text === 'false') return text === 'true';
  return text;
}

export function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
  return z.preprocess(asTyped, z.int({ error }).min(min, { error }).max(max, { error }));
}

export function milliseconds(min: number): z.ZodType<number> {
  return wholeNumber(min, LIMITS.durationMs);
}

export function oneOf<const Choices extends (string | number)[]>(
  ...choices: Choices
): z.ZodType<Choices[number]> {
  return z.preprocess(asTyped, z.literal(choices, { error: `must be one of ${choices.join(', ')}` }));
}

export const flag: z.ZodType<boolean> = z.preprocess(asTyped, z.boolean({ error: 'must be true or false' }));

const fractionError = { error: 'must be a number from 0 to 1' };
export const fraction: z.ZodType<number> = z.preprocess(
  (value) => (typeof value === 'string' && /^\s*\d*\.?\d+\s*$/.test(value) ? Number(value) : value),
  z.number(fractionError).min(0, fractionError).max(1, fractionError),
);

export const text: z.ZodType<string> = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string({ error: 'must be text' }),
);

export const messageNumber: z.ZodType<number> = wholeNumber(1, Number.MAX_SAFE_INTEGER);

/** In YAML a key with nothing under it is null, and means the same as an empty section. */
export function section<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape, z.core.$strict>>> {
  const error = (issue: z.core.$ZodRawIssue): string | undefined =>
    issue.code === 'invalid_type' ? 'must be a map of keys and values' : undefined;
  return z.preprocess((value) => value ?? {}, z.strictObject(shape, { error }));
}

export function list<Item>(item: z.ZodType<Item>, max: number): z.ZodType<Item[]> {
  const tooLong = `may hold at most ${max.toLocaleString('en')} entries`;
  return z.preprocess((value) => value ?? [], z.array(item, { error: 'must be a list' }).max(max, tooLong));
}
