import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findJava } from '@/server/processes/java';
import { cached } from '@/tests/referees/fetched';

export interface Recipe {
  /** In examples/. */
  folder: string;
  needs: string[];
  /** Commands that run once, in a copy of that folder. */
  build: string[][];
}

export const MAVEN = ['mvn', '--batch-mode', '--quiet'];

export function java(built: string): string[] {
  const quickAndQuiet = ['-XX:TieredStopAtLevel=1', '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn'];
  return [findJava(), ...quickAndQuiet, `-Djava.io.tmpdir=${built}`];
}

export function pythonRecipe(folder: string): Recipe {
  return {
    folder,
    needs: ['python3 with venv'],
    build: [
      ['python3', '-m', 'venv', 'venv'],
      ['venv/bin/pip', 'install', '--only-binary', ':all:', '--requirement', 'requirements.txt'],
    ],
  };
}

export function python(built: string, script: string): string[] {
  return [join(built, 'venv/bin/python'), join(built, script)];
}

/** Gives the folder with the build, which the user's cache keeps until the example changes. */
export function buildExample({ folder, build }: Recipe): string {
  const source = join('examples', folder);
  const hash = createHash('sha256').update(JSON.stringify(build));
  for (const entry of readdirSync(source, { recursive: true, withFileTypes: true }))
    if (entry.isFile()) hash.update(readFileSync(join(entry.parentPath, entry.name)));
  return cached(`${folder}-${hash.digest('hex').slice(0, 12)}`, (cwd) => {
    cpSync(source, cwd, { recursive: true });
    for (const [program = '', ...args] of build) {
      try {
        execFileSync(program, args, { cwd, stdio: 'pipe', maxBuffer: 2 ** 26 });
      } catch (cause) {
        // Maven tells its errors on standard output, which the message lacks.
        throw new Error(`${source} could not be built.\n${(cause as { stdout?: Buffer }).stdout ?? ''}`, {
          cause,
        });
      }
    }
  });
}
