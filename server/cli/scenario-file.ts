import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '@/lib/limits';
import type { ParseOptions } from '@/lib/scenario/parse';
import { ScenarioError } from '@/lib/scenario/problem';
import { readScenarioBytes } from '@/lib/scenario/read';
import type { Scenario } from '@/lib/scenario/types';
import { PACKAGE_ROOT } from '@/server/package-root';
import { InputError } from './input-error';
import { readInput } from './read-input';

const MOST_PROBLEMS_SHOWN = 10;

/** A bare name that is no file stands for the shipped scenario of that name. */
function locate(file: string): string {
  const shipped = join(PACKAGE_ROOT, 'scenarios', `${file}.yaml`);
  return /^[\w-]+$/.test(file) && !existsSync(file) && existsSync(shipped) ? shipped : file;
}

export async function loadScenario(file: string, options?: ParseOptions): Promise<Scenario> {
  const bytes = await readInput(locate(file), LIMITS.scenarioBytes);
  try {
    return readScenarioBytes(bytes, options);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    const problems = error.problems.slice(0, MOST_PROBLEMS_SHOWN);
    throw new InputError(problems.map(({ line, message }) => `${file}:${line}: ${message}`).join('\n'));
  }
}
