import { z } from 'zod';
import { parseScenario } from '@/lib/scenario/parse';
import { type KeyPath, pathText, ScenarioError, type ScenarioProblem } from '@/lib/scenario/problem';
import type { Scenario } from '@/lib/scenario/types';
import { list, messageNumber, oneOf, section, text, wholeNumber } from '@/lib/scenario/values';
import { SETTING_PATHS } from './differences';
import { MEASURE_NAMES, MEASURE_WORDS, type MeasureName } from './measures';
import type { Lesson, Step, Text } from './types';

const MOST_STEPS = 30;
/** A room keeps the run of each step, and sends it to every phone. */
const MOST_MESSAGES = 200;

/** One text for every language, or a map by language in which one may stand in for the other. */
function words(most: number): z.ZodType<Text> {
  const one = text.pipe(
    z.string().trim().min(1, 'must not be empty').max(most, `may have at most ${most} characters`),
  );
  return z
    .preprocess(
      (value) => (typeof value === 'object' ? value : { en: value }),
      section({ en: one.optional(), de: one.optional() }),
    )
    .refine(({ en, de }) => en ?? de, 'needs a text')
    .transform(({ en, de }) => ({ en: en ?? de ?? '', de: de ?? en ?? '' }));
}

const measureName = z.enum(MEASURE_NAMES, `must be one of ${MEASURE_NAMES.join(', ')}`);
const reading = text.transform((value) => value.trim());
const writtenScenario = z.record(z.string(), z.unknown(), 'must be a map of keys and values').nullish();

const stepSchema = section({
  lead: words(160),
  question: words(120),
  scenario: writtenScenario,
  change: writtenScenario,
  message: messageNumber.default(1),
  measure: measureName,
  options: list(section({ is: reading, text: words(60) }), 4).refine(
    (options) => options.length >= 2,
    'needs at least two entries',
  ),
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
  settings: list(z.enum([...SETTING_PATHS.keys()], 'must be the name of a setting, such as acks'), 3),
  steps: list(stepSchema, MOST_STEPS).refine((steps) => steps.length > 0, 'needs at least one step'),
});

type WrittenStep = z.output<typeof stepSchema>;
type Written = Record<string, unknown>;

function problem(path: KeyPath, cause: string): ScenarioProblem {
  return { code: 'bad-value', path, message: `${pathText(path) || 'the lesson'} ${cause}` };
}

function refuse(path: KeyPath, cause: string): never {
  throw new ScenarioError([problem(path, cause)]);
}

function problemsOf(issue: z.core.$ZodIssue): ScenarioProblem[] {
  const path = issue.path as KeyPath;
  if (issue.code !== 'unrecognized_keys') return [problem(path, issue.message)];
  return issue.keys.map((key) => problem([...path, key], 'is not a key of a lesson file'));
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

function scenarioAt(path: KeyPath, written: Written): Scenario {
  try {
    return parseScenario(written);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new ScenarioError(
      error.problems.map((inner) => ({
        ...inner,
        path: [...path, ...inner.path],
        message: `${pathText(path)}: ${inner.message}`,
      })),
    );
  }
}

function checkReading(path: KeyPath, name: MeasureName, value: string): void {
  const known = MEASURE_WORDS[name];
  if (value === 'none' || (known ? known.includes(value) : /^(0|[1-9]\d*)$/.test(value))) return;
  refuse(path, `is "${value}", but ${name} gives ${known ? `one of ${known.join(', ')}` : 'a whole number'}`);
}

function checkedStep({ change: _applied, ...step }: WrittenStep, scenario: Scenario, at: KeyPath): Step {
  const { messages } = scenario.application;
  if (messages > MOST_MESSAGES) refuse(at, `sends ${messages} messages; a step may send ${MOST_MESSAGES}`);
  if (step.message > messages)
    refuse([...at, 'message'], `is ${step.message}, but the scenario sends ${messages}`);
  step.options.forEach(({ is }, index) => {
    const path = [...at, 'options', index, 'is'];
    checkReading(path, step.measure, is);
    if (step.options.findIndex((other) => other.is === is) < index) refuse(path, 'repeats an earlier option');
  });
  for (const [name, value = ''] of Object.entries(step.claims)) {
    checkReading([...at, 'claims', name], name as MeasureName, value);
  }
  return { ...step, scenario };
}

/** Checks a lesson given as plain data and works out each step's scenario. Throws a ScenarioError. */
export function parseLesson(written: unknown): Lesson {
  const version = isMap(written) ? Number(written.version) : 1;
  if (version > 1) refuse(['version'], `is ${version}, and this acklab reads version 1; update acklab`);
  const parsed = lessonSchema.safeParse(written);
  if (!parsed.success) throw new ScenarioError(parsed.error.issues.flatMap(problemsOf));
  let current: Written = {};
  const steps = parsed.data.steps.map((step, index) => {
    const at = ['steps', index];
    if (step.scenario && step.change) refuse(at, 'takes either a scenario or a change');
    current = step.scenario ?? changed(current, step.change ?? {});
    return checkedStep(step, scenarioAt([...at, step.scenario ? 'scenario' : 'change'], current), at);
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
