import * as z from 'zod';
import { parseScenario } from '@/lib/core/scenario/parse';
import { type KeyPath, pathText, ScenarioError, type ScenarioProblem } from '@/lib/core/scenario/problem';
import type { Scenario } from '@/lib/core/scenario/types';
import { type Translator, translatorFor } from '@/lib/i18n';
import { MEASURE_WORDS, type MeasureName } from './measures';
import { introduced, problemAt, problemsOf } from './problems';
import { lessonSchema, MOST_STEPS, stepSchema } from './schema';
import type { Lesson, Step, WrittenStep } from './types';

/** A room keeps the run of each step, and sends it to every phone. */
const MOST_MESSAGES = 200;

type Written = Record<string, unknown>;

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

function scenarioOf(written: Written): { scenario?: Scenario; mistakes?: ScenarioProblem[] } {
  try {
    return { scenario: parseScenario(written) };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    return { mistakes: error.problems };
  }
}

function readingProblems(t: Translator, path: KeyPath, name: MeasureName, value: string): ScenarioProblem[] {
  const known = MEASURE_WORDS[name];
  if (value === 'none' || (known ? known.includes(value) : /^(0|[1-9]\d*)$/.test(value))) return [];
  const cause = known
    ? t('lessons.file.notAWord', { value, name, words: known.join(', ') })
    : t('lessons.file.notANumber', { value, name });
  return [problemAt(t, path, cause)];
}

/** Without a scenario, because that has mistakes, the rest of the step is still checked. */
function stepProblems(
  t: Translator,
  step: WrittenStep,
  scenario: Scenario | undefined,
  at: KeyPath,
): ScenarioProblem[] {
  const problems: ScenarioProblem[] = [];
  const refuse = (path: KeyPath, cause: string): number =>
    problems.push(problemAt(t, [...at, ...path], cause));
  const messages = scenario?.application.messages;
  if (step.scenario && step.change) refuse([], t('lessons.file.scenarioAndChange'));
  if (messages && messages > MOST_MESSAGES)
    refuse([], t('lessons.file.tooManyMessages', { messages, most: MOST_MESSAGES }));
  if (messages && step.message > messages)
    refuse(['message'], t('lessons.file.neverSent', { message: step.message, messages }));
  step.options.forEach(({ is }, index) => {
    problems.push(...readingProblems(t, [...at, 'options', index, 'is'], step.measure, is));
    if (step.options.findIndex((other) => other.is === is) < index)
      refuse(['options', index, 'is'], t('lessons.file.repeatedOption'));
  });
  for (const [name, value = ''] of Object.entries(step.claims))
    problems.push(...readingProblems(t, [...at, 'claims', name], name as MeasureName, value));
  return problems;
}

/** The steps that are in order, and what is wrong with the others beyond what their schema finds. */
function readSteps(t: Translator, writtenSteps: unknown[]): { steps: Step[]; problems: ScenarioProblem[] } {
  const steps: Step[] = [];
  const problems: ScenarioProblem[] = [];
  let current: Written = {};
  let inherited: string[] = [];
  for (const [index, written] of writtenSteps.entries()) {
    if (!isMap(written)) continue;
    const at = ['steps', index];
    const own = isMap(written.scenario) ? written.scenario : undefined;
    current = own ?? changed(current, isMap(written.change) ? written.change : {});
    const { scenario, mistakes = [] } = scenarioOf(current);
    const path = [...at, own ? 'scenario' : 'change'];
    // A change carries the mistakes of the step before along, and each is told once.
    for (const inner of mistakes.filter(({ message }) => own || !inherited.includes(message))) {
      const message = `${pathText(path)}: ${introduced(t, inner)}`;
      problems.push({ ...inner, path: [...path, ...inner.path], message });
    }
    inherited = mistakes.map(({ message }) => message);
    const { data } = stepSchema.safeParse(written);
    if (!data) continue;
    problems.push(...stepProblems(t, data, scenario, at));
    const { change: _applied, ...step } = data;
    if (scenario) steps.push({ ...step, scenario });
  }
  return { steps, problems };
}

/** Checks a lesson given as plain data and works out each step's scenario. Throws a ScenarioError with every mistake. */
export function parseLesson(written: unknown, t: Translator = translatorFor('en')): Lesson {
  const { version = 1, steps: writtenSteps } = isMap(written) ? written : {};
  if (Number(version) > 1)
    throw new ScenarioError([
      problemAt(t, ['version'], t('lessons.file.newer', { version: Number(version) })),
    ]);
  const { data, error } = lessonSchema.safeParse(written);
  const { steps, problems } = readSteps(
    t,
    Array.isArray(writtenSteps) ? writtenSteps.slice(0, MOST_STEPS) : [],
  );
  if (data && problems.length === 0) return { ...data, steps };
  throw new ScenarioError([...(error?.issues.flatMap((issue) => problemsOf(t, issue)) ?? []), ...problems]);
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
