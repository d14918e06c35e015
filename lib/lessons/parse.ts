import { z } from 'zod';
import { type Translator, translatorFor } from '@/lib/i18n';
import { parseScenario } from '@/lib/scenario/parse';
import { type KeyPath, pathText, ScenarioError } from '@/lib/scenario/problem';
import type { Scenario } from '@/lib/scenario/types';
import { list, messageNumber, oneOf, section, text, wholeNumber } from '@/lib/scenario/values';
import { SETTING_PATHS } from './differences';
import { MEASURE_NAMES, MEASURE_WORDS, type MeasureName } from './measures';
import { introduced, problemAt, problemsOf } from './problems';
import type { Lesson, Step, Text } from './types';

const MOST_STEPS = 30;
/** A room keeps the run of each step, and sends it to every phone. */
const MOST_MESSAGES = 200;

/** One text for every language, or a map by language in which one may stand in for the other. */
function words(most: number): z.ZodType<Text> {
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

const stepSchema = section({
  lead: words(160),
  question: words(120),
  scenario: writtenScenario,
  change: writtenScenario,
  message: messageNumber.default(1),
  measure: nameAmong(MEASURE_NAMES),
  options: entries(section({ is: reading, text: words(60) }), 2, 4),
  claims: section(Object.fromEntries(MEASURE_NAMES.map((name) => [name, reading.optional()]))),
  explanation: words(500),
  picture: oneOf('log', 'memory', 'flow').default('log'),
  notes: words(2000).optional(),
});

const lessonSchema = section({
  version: wholeNumber(1, 1).default(1),
  title: words(60),
  summary: words(200).optional(),
  takeaway: words(300).optional(),
  subject: oneOf('transfers', 'stock').default('transfers'),
  settings: list(nameAmong([...SETTING_PATHS.keys()]), 3),
  steps: entries(stepSchema, 1, MOST_STEPS),
});

type WrittenStep = z.output<typeof stepSchema>;
type Written = Record<string, unknown>;

function refuse(t: Translator, path: KeyPath, cause: string): never {
  throw new ScenarioError([problemAt(t, path, cause)]);
}

const isMap = (value: unknown): value is Written =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A change replaces single settings and whole lists. What the step before expected does not carry over. */
function changed({ expect: _before, ...scenario }: Written, change: Written): Written {
  const merged = Object.entries(change).map(([key, value]) => {
    const before = scenario[key];
    return [key, isMap(before) && isMap(value) ? { ...before, ...value } : value];
  });
  return { ...scenario, ...Object.fromEntries(merged) };
}

function scenarioAt(t: Translator, path: KeyPath, written: Written): Scenario {
  try {
    return parseScenario(written);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new ScenarioError(
      error.problems.map((inner) => ({
        ...inner,
        path: [...path, ...inner.path],
        message: `${pathText(path)}: ${introduced(t, inner)}`,
      })),
    );
  }
}

function checkReading(t: Translator, path: KeyPath, name: MeasureName, value: string): void {
  const known = MEASURE_WORDS[name];
  if (value === 'none' || (known ? known.includes(value) : /^(0|[1-9]\d*)$/.test(value))) return;
  refuse(
    t,
    path,
    known
      ? t('lessons.file.notAWord', { value, name, words: known.join(', ') })
      : t('lessons.file.notANumber', { value, name }),
  );
}

function checkedStep(
  t: Translator,
  { change: _applied, ...step }: WrittenStep,
  scenario: Scenario,
  at: KeyPath,
): Step {
  const { messages } = scenario.application;
  if (messages > MOST_MESSAGES)
    refuse(t, at, t('lessons.file.tooManyMessages', { messages, most: MOST_MESSAGES }));
  if (step.message > messages)
    refuse(t, [...at, 'message'], t('lessons.file.neverSent', { message: step.message, messages }));
  step.options.forEach(({ is }, index) => {
    const path = [...at, 'options', index, 'is'];
    checkReading(t, path, step.measure, is);
    if (step.options.findIndex((other) => other.is === is) < index)
      refuse(t, path, t('lessons.file.repeatedOption'));
  });
  for (const [name, value = ''] of Object.entries(step.claims)) {
    checkReading(t, [...at, 'claims', name], name as MeasureName, value);
  }
  return { ...step, scenario };
}

/** Checks a lesson given as plain data and works out each step's scenario. Throws a ScenarioError. */
export function parseLesson(written: unknown, t: Translator = translatorFor('en')): Lesson {
  const version = isMap(written) ? Number(written.version) : 1;
  if (version > 1) refuse(t, ['version'], t('lessons.file.newer', { version }));
  const parsed = lessonSchema.safeParse(written);
  if (!parsed.success) throw new ScenarioError(parsed.error.issues.flatMap((issue) => problemsOf(t, issue)));
  let current: Written = {};
  const steps = parsed.data.steps.map((step, index) => {
    const at = ['steps', index];
    if (step.scenario && step.change) refuse(t, at, t('lessons.file.scenarioAndChange'));
    current = step.scenario ?? changed(current, step.change ?? {});
    return checkedStep(t, step, scenarioAt(t, [...at, step.scenario ? 'scenario' : 'change'], current), at);
  });
  return { ...parsed.data, version: 1, steps };
}

/** For lessons that a browser or a room has kept. */
export const librarySchema = z.record(
  z.string().regex(/^own-\w{1,16}$/),
  z.unknown().transform((written, context) => {
    try {
      return parseLesson(written);
    } catch (error) {
      context.addIssue((error as Error).message);
      return z.NEVER;
    }
  }),
);
