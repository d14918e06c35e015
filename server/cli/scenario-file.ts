import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isChildClient } from '@/lib/core/clients/types';
import { parseScenario } from '@/lib/core/scenario/parse';
import { ScenarioError } from '@/lib/core/scenario/problem';
import { readChecked, utf8Text } from '@/lib/core/scenario/read';
import type { Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { PACKAGE_ROOT } from '@/server/package-root';
import type { ClusterOptions } from './cluster-options';
import { InputError } from './input-error';
import { readInput } from './read-input';

const MOST_PROBLEMS_SHOWN = 10;

/** A bare name that is no file stands for the shipped scenario of that name. */
function locate(file: string): string {
  const shipped = join(PACKAGE_ROOT, 'scenarios', `${file}.yaml`);
  return /^[\w-]+$/.test(file) && !existsSync(file) && existsSync(shipped) ? shipped : file;
}

export async function loadScenario(file: string, { client, clock }: ClusterOptions): Promise<Scenario> {
  const scenario = await loadChecked(file, (written) => parseScenario(written, { client }));
  if (clock === 'simulated' && isChildClient(scenario.client))
    throw new InputError(
      `${file}: ${scenario.client} runs on the real clock only. Leave out --clock simulated.`,
    );
  return scenario;
}

/** `check` gets the file's plain data, and throws a ScenarioError. */
export async function loadChecked<Value>(file: string, check: (written: unknown) => Value): Promise<Value> {
  const bytes = await readInput(locate(file), LIMITS.scenarioBytes);
  try {
    return readChecked(utf8Text(bytes), 'scenario', check);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    const problems = error.problems.slice(0, MOST_PROBLEMS_SHOWN);
    throw new InputError(problems.map(({ line, message }) => `${file}:${line}: ${message}`).join('\n'));
  }
}
