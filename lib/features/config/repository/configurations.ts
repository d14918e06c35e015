import { checkConfig } from '../check';
import { ConfigError } from '../error';
import { decoded, inputOf, type OpenFile } from '../open-files';
import { Screen } from '../privacy/screen';
import { applicationFile } from '../spring/file-names';
import { splitNames } from '../text';
import type { CheckOptions, ConfigCheck } from '../types';
import { nameOf } from './paths';
import type { Configuration, FileSet, FoundFile } from './types';

export async function opened({ path, read }: FoundFile): Promise<OpenFile> {
  return decoded(nameOf(path), await read());
}

/** Whoever asks about application-prod.yml means prod, so for another profile its own file comes first. */
export function inOrderFor<File>(profile: string, files: File[], name: (file: File) => string): File[] {
  const rank = (file: File): number => {
    const own = applicationFile(name(file))?.profile;
    return own === undefined ? 0 : splitNames(profile).includes(own) ? 1 : 2;
  };
  return profile === '' ? files : files.toSorted((a, b) => rank(a) - rank(b));
}

function attempt(open: OpenFile[], options: CheckOptions): ConfigCheck | ConfigError {
  try {
    return checkConfig(...inputOf(open, options));
  } catch (error) {
    if (error instanceof ConfigError) return error;
    throw error;
  }
}

function outcomeOf(result: ConfigCheck | ConfigError): string {
  if (result instanceof ConfigError) return result.message;
  const producers = result.producers.map(({ guarantee, answers }) => [guarantee, answers?.durability]);
  return JSON.stringify([producers, result.consumers.map(({ guarantee }) => guarantee)]);
}

/**
 * What the files give with the chosen profiles. Where none is chosen, also with each profile that makes a difference,
 * since nobody reads a hundred services' files to find the one with a weak `prod`.
 */
export function configurationsOf(
  files: FileSet,
  open: OpenFile[],
  options: CheckOptions,
): { configurations: Configuration[]; profiles: string[] } {
  const judge = (profile: string): [ConfigCheck | ConfigError, (isOther: boolean) => Configuration[]] => {
    const own = { ...options, profile: profile || undefined };
    const ordered = inOrderFor(profile, open, ({ name }) => name);
    const result = attempt(ordered, own);
    const screened = (isOther: boolean): Configuration[] => {
      const isError = result instanceof ConfigError;
      if (!isError && result.producers.length + result.consumers.length === 0) return [];
      const screen = new Screen(...inputOf(ordered, { ...own, profile: options.profile }));
      const set = inOrderFor(profile, files, ({ path }) => nameOf(path)) as FileSet;
      const found = isError ? { error: screen.error(result) } : { check: screen.check(result) };
      return [{ files: set, options: own, profile: isOther ? screen.phrase(profile) : undefined, ...found }];
    };
    return [result, screened];
  };
  const chosen = splitNames(options.profile);
  // A profile of one service is none of the next one's.
  const own = chosen.filter((name) => {
    const [result] = judge(name);
    return !(result instanceof ConfigError && result.code === 'unknownProfile');
  });
  const [active, screened] = judge(own.join());
  const others = chosen.length > 0 || active instanceof ConfigError ? [] : active.profiles.map(judge);
  const differing = others.filter(([result]) => outcomeOf(result) !== outcomeOf(active));
  return {
    configurations: [...screened(false), ...differing.flatMap(([, other]) => other(true))],
    profiles: own,
  };
}
