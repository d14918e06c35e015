import type { Entry } from './containers/source';
import { remarkOn } from './dialects/dialect';
import type { ProgramFile } from './files';
import type { Home, Profiled, ProfileReader } from './profiles';
import { splitNames } from './text';
import type { CheckOptions } from './types';

const PREFIX = /^%([\w,-]+)\.|^\.(dev|test|prod)\.(?=mp\.|kafka\.)/;

const profilesOf = ({ key }: Entry): string[] => PREFIX.exec(key)?.slice(1).join('').split(',') ?? [];

export function isQuarkus(files: ProgramFile[]): boolean {
  const keys = files.flatMap(({ source }) => source.entries.map(({ key }) => key));
  return (
    keys.some((key) => PREFIX.test(key)) ||
    (keys.some((key) => /^(quarkus|mp\.messaging)\./.test(key)) &&
      !keys.some((key) => key.startsWith('spring.')))
  );
}

/** A key with an active profile beats one without, wherever it stands in its file. */
function entriesOf({ source: { entries } }: ProgramFile, profiles: string[]): Entry[] {
  const own = profiles.flatMap((name) => entries.filter((entry) => profilesOf(entry).includes(name)));
  return [
    ...entries.filter((entry) => profilesOf(entry).length === 0),
    ...own.map((entry) => ({ ...entry, key: entry.key.replace(PREFIX, '') })),
  ];
}

function homeIn(file: ProgramFile, profile: string): Home[] {
  const { entries } = file.source;
  const isOwn = (entry: Entry): boolean => file.profile !== undefined || profilesOf(entry).join() === profile;
  const anchor = entries.findLast(isOwn) ?? entries.at(-1);
  if (!anchor || anchor.variable) return [];
  const prefix = file.profile === undefined ? [`%${profile}`] : [];
  return [
    {
      holds: ({ at }) => entries.some((entry) => entry.at === at && isOwn(entry)),
      add: (path, pairs) => anchor.add([...prefix, ...path.filter((part) => !part.startsWith('%'))], pairs),
    },
  ];
}

/** A packaged application runs as prod. A profile's own file beats the shared one, and YAML beats properties. */
export function quarkusProfiles(files: ProgramFile[], _: CheckOptions, reader: ProfileReader): Profiled {
  const { chosen, main, read } = reader;
  const ranked = files.toSorted((a, b) => b.rank - a.rank);
  const base = ranked.filter(({ profile }) => profile === undefined);
  const namesAt = (key: string, profiles: string[]): string[] => {
    const entries = base.flatMap((file) => entriesOf(file, profiles));
    return read(entries.filter((entry) => entry.key === key).slice(-1), { ...main, entries });
  };
  const stated = chosen.length > 0 ? chosen : namesAt('quarkus.profile', []);
  const own = stated.length > 0 ? stated : ['prod'];
  const active = [...new Set([...namesAt('quarkus.config.profile.parent', own), ...own])];
  const applying = [...base, ...active.flatMap((name) => ranked.filter(({ profile }) => profile === name))];
  const entries = applying.flatMap((file) => entriesOf(file, active));
  const named = files.flatMap(({ profile, source }) =>
    source.entries.flatMap(profilesOf).concat(profile ?? []),
  );
  const settable = entries.flatMap(({ key, value }) => (key === 'quarkus.profile' ? splitNames(value) : []));
  const unseen = entries.find(({ key }) => /^(quarkus|smallrye)\.config\.locations$/.test(key));
  return {
    source: { ...main, entries },
    everything: { ...main, entries: files.flatMap((file) => entriesOf(file, [...new Set(named)])) },
    active,
    named,
    mentioned: ['prod', 'dev', 'test', ...settable],
    combinations: [],
    platforms: [],
    undecided: remarkOn('unseenConfig', unseen),
    homes: applying.toReversed().flatMap((file) => homeIn(file, active.at(-1) as string)),
  };
}
