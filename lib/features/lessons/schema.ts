import * as z from 'zod';
import { list, messageNumber, oneOf, section, text, wholeNumber } from '@/lib/core/scenario/values';
import type { Locale } from '@/lib/i18n';
import { SETTING_PATHS } from './differences';
import { MEASURE_NAMES, MEASURE_WORDS } from './measures';

export const MOST_STEPS = 30;

/** One text for every language, or a map by language in which one may stand in for the other. */
function words(most: number): z.ZodType<Record<Locale, string>> {
  const one = text.pipe(z.string().trim().min(1).max(most));
  return z
    .preprocess(
      (value) => (typeof value === 'object' ? value : { en: value }),
      section({ en: one.optional(), de: one.optional() }),
    )
    .refine(({ en, de }) => en ?? de)
    .transform(({ en, de }) => ({ en: en ?? de ?? '', de: de ?? en ?? '' }));
}

function entries<Item>(item: z.ZodType<Item>, least: number, most: number): z.ZodType<Item[]> {
  return list(item, most).pipe(z.array(z.custom<Item>()).min(least));
}

/** As with a scenario's values, case and blanks around a name do not count. */
function spelled(typed: string, names: string[]): string {
  return names.find((name) => name.toLowerCase() === typed.trim().toLowerCase()) ?? typed.trim();
}

function nameAmong<Name extends string>(names: Name[]): z.ZodType<Name> {
  return z.preprocess((typed) => spelled(String(typed), names), z.enum(names));
}

const reading = text.transform((typed) => spelled(typed, ['none', ...Object.values(MEASURE_WORDS).flat()]));
const writtenScenario = z.record(z.string(), z.unknown()).nullish();

export const stepSchema = section({
  lead: words(160),
  question: words(120),
  scenario: writtenScenario,
  change: writtenScenario,
  /** The message that the question is about, and that the pictures follow. */
  message: messageNumber.default(1),
  measure: nameAmong(MEASURE_NAMES),
  /** `is`: the reading that makes an option the right answer. */
  options: entries(section({ is: reading, text: words(60) }), 2, 4),
  /** The readings that the explanation takes for granted. */
  claims: section(Object.fromEntries(MEASURE_NAMES.map((name) => [name, reading.optional()]))),
  explanation: words(500),
  /** What stands beside the explanation. */
  picture: oneOf('log', 'memory', 'flow', 'group').default('log'),
  notes: words(2000).optional(),
});

export const lessonSchema = section({
  version: wholeNumber(1, 1).default(1),
  title: words(60),
  summary: words(200).optional(),
  takeaway: words(300).optional(),
  subject: oneOf('transfers', 'stock').default('transfers'),
  /** The names of the settings that stand beside each question. With none, the telling ones are picked. */
  settings: list(nameAmong([...SETTING_PATHS.keys()]), 3),
  steps: entries(stepSchema, 1, MOST_STEPS),
});
