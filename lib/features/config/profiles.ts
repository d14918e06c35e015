import { leavesOutImports } from './assumptions';
import type { Entry, Pair, Source } from './containers/source';
import type { DraftRemark, DraftRemarks } from './dialects/dialect';
import type { ProgramFile } from './files';
import { resolveValue } from './placeholders';
import { isQuarkus, quarkusProfiles } from './quarkus-profiles';
import { springProfiles } from './spring/profiles';
import { type Edit, splitNames } from './text';
import type { CheckOptions, UnknownCode } from './types';

/** Where a key counts for the active profiles, and not for all. */
export interface Home {
  holds(entry: Entry): boolean;
  add(path: string[], pairs: Pair[]): Edit;
  /** A fix here would be lost as soon as any profile is chosen. */
  isLastResort?: boolean;
}

/** One program's files under the active profiles. The remarks hold for each of its clients. */
export interface Profiled extends DraftRemarks {
  /** Its entries run from the lowest precedence to the highest. */
  source: Source;
  /** The keys of all profiles together. */
  everything: Source;
  active: string[];
  /** The profiles that switch something on. */
  named: string[];
  /** Further names that are no slip, although nothing depends on them. */
  mentioned: string[];
  /** The sets of profiles that switch something on only together. */
  combinations: string[][];
  platforms: string[];
  homes: Home[];
  /** Only Spring Boot before 3 reads it. */
  isOld?: boolean;
  /** Another reading that the files do not rule out, and what to say if it gives another answer. */
  rival?: { source: Source; isRefused: boolean; remark: DraftRemark<UnknownCode> };
}

export interface ProfileReader {
  chosen: string[];
  /** The source whose syntax and name the merged one takes. */
  main: Source;
  /** The comma-separated items of a list, with their placeholders filled from `source`. */
  read(list: Entry[], source: Source): string[];
}

function withProfiles(files: ProgramFile[], options: CheckOptions, chosen: string[]): Profiled {
  const open = new Map<number, DraftRemark<UnknownCode>>();
  const read: ProfileReader['read'] = (list, source) =>
    list.flatMap((entry) => {
      const { value, variable, missing } = resolveValue(entry, source, options.variables);
      if (missing) open.set(entry.at, { code: 'openProfile', entry, detail: variable });
      return missing ? [] : splitNames(value);
    });
  const main =
    files.find(({ isGiven, profile }) => isGiven || profile === undefined) ?? (files[0] as ProgramFile);
  const readProfiles = isQuarkus(files) ? quarkusProfiles : springProfiles;
  const profiled = readProfiles(files, options, { chosen, main: main.source, read });
  const undecided = profiled.undecided?.filter(
    ({ code }) => code !== 'unseenConfig' || !leavesOutImports(options),
  );
  return { ...profiled, undecided: [...open.values(), ...(undecided ?? [])] };
}

/** Whether the active profiles wait for a placeholder's value. */
export function isOpen({ undecided = [] }: Profiled): boolean {
  return undecided.some(({ code }) => code === 'openProfile');
}

/** Throws the ConfigError of a file that applies and cannot be read. */
export function applyProfiles(files: ProgramFile[], options: CheckOptions): Profiled {
  const chosen = splitNames(options.profile);
  let profiled = withProfiles(files, options, chosen);
  // Whoever asks about application-prod.yml means prod.
  const own = files.find(({ isGiven }) => isGiven || files.length === 1)?.profile;
  if (own !== undefined && (isOpen(profiled) || !profiled.active.includes(own)))
    profiled = withProfiles(files, options, chosen.includes(own) ? chosen : [own, ...chosen]);
  const broken = files.find(({ error, profile }) => error && (!profile || profiled.active.includes(profile)));
  if (broken) throw broken.error;
  return profiled;
}
