import { stat, writeFile } from 'node:fs/promises';
import { InputError } from './input-error';
import { readInput } from './read-input';

const HEAD_BYTES = 4096;

/** Each kind of output, with how such a file begins and how its name ends. */
const KINDS = {
  'JUnit report': { begins: /^(<\?xml[^>]*>\s*)?<testsuites?\b/, ending: /\.xml$/i },
  'SARIF log': { begins: /^\{\s*"\$schema"\s*:\s*"[^"]*sarif/, ending: /\.sarif(\.json)?$/i },
  'HTML report': { begins: /^<(!doctype )?html\b/i, ending: /\.html?$/i },
};

const WRITE_CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission to write it is missing',
  ENOSPC: 'the disk is full',
};

export interface Output {
  flag: string;
  path: string;
  kind: keyof typeof KINDS;
}

/**
 * Call it before the work. A forgotten file name makes the flag take the next word, as in `--junit *.yaml`, so an
 * output replaces only an earlier one of its kind.
 */
export async function refuseOverwriting({ flag, path, kind }: Output, inputs: string[]): Promise<void> {
  const [target, ...sources] = await Promise.all(
    [path, ...inputs].map((file) => stat(file, { bigint: true }).catch(() => null)),
  );
  if (!target?.isFile()) return;
  if (sources.some((source) => source?.dev === target.dev && source.ino === target.ino))
    throw new InputError(`${path}: ${flag} names a file that this command reads`);
  const head = new TextDecoder().decode(await readInput(path, HEAD_BYTES)).trim();
  const { begins, ending } = KINDS[kind];
  // Markup says what it is, so a pom.xml is safe whatever its name.
  const isOfKind = head.startsWith('<')
    ? begins.test(head)
    : head === '' || begins.test(head) || ending.test(path);
  if (!isOfKind)
    throw new InputError(`${path}: ${flag} would replace this file, which is no ${kind}. Name another.`);
}

export async function writeOutput({ path, kind }: Output, content: string): Promise<void> {
  await writeFile(path, content).catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new InputError(`${path}: the ${kind} could not be written: ${WRITE_CAUSES[code] ?? message}`);
  });
}
