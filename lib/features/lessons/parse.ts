import { z } from 'zod';
import { parseScenario } from '@/lib/core/scenario/parse';
import { type KeyPath, pathText, ScenarioError } from '@/lib/core/scenario/problem';
import type { Scenario } from '@/lib/core/scenario/types';
import { type Translator, translatorFor } from '@/lib/i18n';
import { MEASURE_WORDS, type MeasureName } from './measures';
import { introduced, problemAt, problemsOf } from './problems';
import { lessonSchema } from './schema';
import type { Lesson, Step, WrittenStep } from './types';

/** A room keeps the run of each step, and sends it to every phone. */
const MOST_MESSAGES = 200;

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
  if (known) refuse(t, path, t('lessons.file.notAWord', { value, name, words: known.join(', ') }));
  refuse(t, path, t('lessons.file.notANumber', { value, name }));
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
  return { ...parsed.data, steps };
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
