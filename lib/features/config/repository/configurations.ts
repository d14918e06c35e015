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
function inOrderFor<File>(profile: string, files: File[], name: (file: File) => string): File[] {
  const rank = (file: File): number => {
    const own = applicationFile(name(file))?.profile;
    return own === undefined ? 0 : splitNames(profile).includes(own) ? 1 : 2;
  };
  return profile === '' ? files : files.toSorted((a, b) => rank(a) - rank(b));
}

/** What the files give with some profiles, before the screen. */
interface Attempt {
  profile: string;
  open: OpenFile[];
  result: ConfigCheck | ConfigError;
}

function attempt(files: OpenFile[], options: CheckOptions, profile: string): Attempt {
  const open = inOrderFor(profile, files, ({ name }) => name);
  try {
    return {
      profile,
      open,
      result: checkConfig(...inputOf(open, { ...options, profile: profile || undefined })),
    };
  } catch (error) {
    if (error instanceof ConfigError) return { profile, open, result: error };
    throw error;
  }
}

function outcomeOf({ result }: Attempt): string {
  if (result instanceof ConfigError) return result.message;
  const producers = result.producers.map(({ guarantee, answers }) => [guarantee, answers?.durability]);
  return JSON.stringify([producers, result.consumers.map(({ guarantee }) => guarantee)]);
}

function screened(
  files: FileSet,
  options: CheckOptions,
  { profile, open, result }: Attempt,
  isActive: boolean,
): Configuration[] {
  const isError = result instanceof ConfigError;
  if (!isError && result.producers.length + result.consumers.length === 0) return [];
  const screen = new Screen(...inputOf(open, options));
  const configuration = {
    files: inOrderFor(profile, files, ({ path }) => nameOf(path)) as FileSet,
    options: { ...options, profile: profile || undefined },
    profile: isActive ? undefined : screen.phrase(profile),
  };
  return [
    isError
      ? { ...configuration, error: screen.error(result) }
      : { ...configuration, check: screen.check(result) },
  ];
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
  const chosen = splitNames(options.profile);
  // A profile of one service is none of the next one's.
  const profiles = chosen.filter((name) => {
    const { result } = attempt(open, options, name);
    return !(result instanceof ConfigError && result.code === 'unknownProfile');
  });
  const active = attempt(open, options, profiles.join());
  const named = chosen.length > 0 || active.result instanceof ConfigError ? [] : active.result.profiles;
  const others = named
    .map((name) => attempt(open, options, name))
    .filter((other) => outcomeOf(other) !== outcomeOf(active));
  const configurations = [active, ...others].flatMap((each) =>
    screened(files, options, each, each === active),
  );
  return { configurations, profiles };
}
