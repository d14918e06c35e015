import { access, constants, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { CheckedClient } from '@/lib/features/config/behaviour';
import { checkConfig } from '@/lib/features/config/check';
import { type ConsumerFix, proposeConsumerFix } from '@/lib/features/config/consumer-fix';
import { type Fix, proposeFix } from '@/lib/features/config/fix';
import { decoded, encoded, inputOf, type OpenFile, withFix } from '@/lib/features/config/open-files';
import { consumerMeets, shortfallOf } from '@/lib/features/config/requirement';
import { applicationFile, namesBeside } from '@/lib/features/config/spring/file-names';
import type { CheckOptions, RunningConsumerGuarantee, RunningGuarantee } from '@/lib/features/config/types';
import { LIMITS } from '@/lib/limits';
import { InputError } from './input-error';
import { readInput } from './read-input';

/** One for each client, in their order; null where there is none. */
export interface Fixes {
  producers: (Fix | null)[];
  consumers: (ConsumerFix | null)[];
}

export function pathBeside(given: string, name: string): string {
  return name === basename(given) ? given : join(dirname(given), name);
}

/** The given file first, then those that its framework reads with it. */
export async function readFiles(given: string): Promise<OpenFile[]> {
  const read = async (name: string): Promise<OpenFile> =>
    decoded(name, await readInput(pathBeside(given, name), LIMITS.configurationBytes));
  const first = await read(basename(given));
  if (!applicationFile(first.name)) return [first];
  const names = await readdir(dirname(given)).catch(() => {
    throw new InputError(`${dirname(given)}: the folder cannot be listed, so profile files cannot be found`);
  });
  return [first, ...(await Promise.all(namesBeside(first.name, names).map(read)))];
}

/** With a transactional id and no transactions in its code, an application can no longer send. */
export function needsCode(fix: Fix | null): boolean {
  return fix?.producer.notes.some(({ code }) => code === 'transactionNeedsCode') ?? false;
}

// A log only reports what was set elsewhere.
const isLog = ({ dialect }: CheckedClient): boolean => dialect === 'startup-log';

function withProducerFixes(files: OpenFile[], options: CheckOptions, enough?: RunningGuarantee): OpenFile[] {
  return checkConfig(...inputOf(files, options)).producers.reduce((current, producer, index) => {
    const input = inputOf(current, options);
    const isCured = checkConfig(...input).producers[index]?.guarantee !== producer.guarantee;
    const isEnough = enough !== undefined && shortfallOf(producer, enough) !== 'weaker';
    if (isCured || isEnough || isLog(producer)) return current;
    const fix = proposeFix(...input, index);
    return fix && (enough || !needsCode(fix)) ? withFix(current, fix) : current;
  }, files);
}

function withConsumerFixes(
  files: OpenFile[],
  options: CheckOptions,
  enough?: RunningConsumerGuarantee,
): OpenFile[] {
  return checkConfig(...inputOf(files, options)).consumers.reduce((current, consumer, index) => {
    if ((enough && consumerMeets(consumer.guarantee, enough)) || isLog(consumer)) return current;
    const fix = proposeConsumerFix(...inputOf(current, options), index);
    return fix && (enough || !fix.needsCode) ? withFix(current, fix) : current;
  }, files);
}

/**
 * Each fix is worked out on the files as the one before left them, which may have cured its client too.
 * One that also needs code is applied only to reach a guarantee that is required.
 */
export function withAllFixes(
  files: OpenFile[],
  options: CheckOptions,
  enough?: RunningGuarantee,
  enoughForConsumers?: RunningConsumerGuarantee,
): OpenFile[] {
  return withConsumerFixes(withProducerFixes(files, options, enough), options, enoughForConsumers);
}

/** Each file is replaced in one step and keeps its mode. None is touched unless all may be written. */
export async function writeFiles(given: string, files: OpenFile[]): Promise<void> {
  const attempt = (write: (path: string, file: OpenFile) => Promise<unknown>): Promise<unknown> =>
    Promise.all(
      files.map((file) => {
        const path = pathBeside(given, file.name);
        return write(path, file).catch(({ code, message }: NodeJS.ErrnoException) => {
          throw new InputError(`${path}: the fix cannot be written (${code ?? message})`);
        });
      }),
    );
  await attempt(async (path) => {
    if (!(await stat(path)).isFile()) throw new Error('not a regular file');
    await access(path, constants.W_OK);
  });
  await attempt((path, file) => writeFileAtomic(path, Buffer.from(encoded(file))));
}
