import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Scenario } from '@/lib/core/scenario/types';
import { writeScenario } from '@/lib/core/scenario/write';
import type { DiagnosedFinding } from '@/lib/explain/diagnosis/diagnose';
import { fileNameOf } from '@/lib/features/explore/wording';
import { progress } from './exit';
import { InputError } from './input-error';

function cannotWrite(folder: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    throw new InputError(`--out: cannot write to the folder ${folder} (${code}).`);
  };
}

export async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch(cannotWrite(folder));
}

/** A file of the same name may be an earlier search's, or the user's, so it stays. */
export async function saveScenario(
  scenario: Scenario,
  finding: DiagnosedFinding,
  folder: string,
  copy = 1,
): Promise<void> {
  const path = join(folder, fileNameOf({ finding }).replace('.', copy > 1 ? `-${copy}.` : '.'));
  await writeFile(path, writeScenario(scenario), { flag: 'wx' }).then(
    () => progress(`Wrote ${path}`),
    (error) =>
      error.code === 'EEXIST'
        ? saveScenario(scenario, finding, folder, copy + 1)
        : cannotWrite(folder)(error),
  );
}
