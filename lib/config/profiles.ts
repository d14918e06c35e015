import type { Entry, Source } from './containers/source';
import { bare } from './text';

export interface Profiled {
  /** Its entries run from the lowest precedence to the highest. */
  source: Source;
  named: string[];
  active: string[];
}

const QUARKUS_PREFIX = /^%([\w,-]+)\.|^\.(dev|test|prod)\.(?=mp\.|kafka\.)/;
const namesIn = (text: string): string[] => text.match(/[\w.-]+/g) ?? [];

function valuesOf(entries: Entry[], key: RegExp): string[] {
  // A placeholder counts with its default.
  return entries
    .filter((entry) => key.test(bare(entry.key)))
    .map(({ value }) => value.replace(/\$\{[^:}]*:?-?([^}]*)\}/g, '$1'));
}

/** Spring's expressions: `a, b`, `a | b`, `a & b`, `!a`, and brackets. */
function holds(expression: string, active: string[]): boolean {
  let flat = expression.replace(/[\w.-]+/g, (name) => (active.includes(name) ? '1' : '0')).slice(0, 200);
  const evaluate = (part: string): boolean =>
    part
      .split(/[,|]/)
      .some((all) => all.split('&').every((term) => term.includes('1') !== term.includes('!')));
  while (/\([^()]*\)/.test(flat))
    flat = flat.replace(/\(([^()]*)\)/, (_, inner) => (evaluate(inner) ? '1' : '0'));
  return evaluate(flat);
}

function spring(source: Source, chosen: string[]): Profiled {
  const conditions = new Map<number | undefined, string[]>();
  for (const entry of source.entries) {
    if (!/^spring(configactivateonprofile|profiles)\d*$/.test(bare(entry.key))) continue;
    conditions.set(entry.part, [...(conditions.get(entry.part) ?? []), entry.value]);
  }
  const shared = source.entries.filter(({ part }) => !conditions.has(part));
  const stated = chosen.length > 0 ? chosen : valuesOf(shared, /^springprofilesactive\d*$/).flatMap(namesIn);
  const fallback = stated.length > 0 ? stated : valuesOf(shared, /^springprofilesdefault$/).flatMap(namesIn);
  const direct = [...valuesOf(shared, /^springprofilesinclude\d*$/).flatMap(namesIn), ...fallback];
  const members = direct.flatMap((name) =>
    valuesOf(shared, new RegExp(`^springprofilesgroup${bare(name)}\\d*$`)),
  );
  const active = [...direct, ...members.flatMap(namesIn)];
  const applying = [...conditions].filter(([, any]) =>
    holds(any.join(), fallback.length > 0 ? active : [...active, 'default']),
  );
  const parts = new Set(applying.map(([part]) => part));
  const groups = shared.flatMap(({ key }) => /^spring\.profiles\.group\.([\w-]+)/.exec(key)?.[1] ?? []);
  return {
    source: {
      ...source,
      entries: source.entries.filter(({ part }) => !conditions.has(part) || parts.has(part)),
    },
    named: [...[...conditions.values()].flat().flatMap(namesIn), ...groups],
    active: conditions.size > 0 ? active : [],
  };
}

/** A key with the active profile beats one without, wherever it stands. A packaged application runs as prod. */
function quarkus(source: Source, chosen: string[]): Profiled {
  const profilesOf = ({ key }: Entry): string[] =>
    QUARKUS_PREFIX.exec(key)?.slice(1).join('').split(',') ?? [];
  const stated = chosen.length > 0 ? chosen : valuesOf(source.entries, /^quarkusprofile$/).flatMap(namesIn);
  const active = stated.length > 0 ? stated : ['prod'];
  const shared = source.entries.filter((entry) => profilesOf(entry).length === 0);
  const own = active.flatMap((name) =>
    source.entries
      .filter((entry) => profilesOf(entry).includes(name))
      .map((entry) => ({ ...entry, key: entry.key.replace(QUARKUS_PREFIX, '') })),
  );
  return {
    source: { ...source, entries: [...shared, ...own] },
    named: source.entries.flatMap(profilesOf),
    active,
  };
}

export function applyProfiles(source: Source, profile = ''): Profiled {
  const resolve = source.entries.some(({ key }) => QUARKUS_PREFIX.test(key)) ? quarkus : spring;
  return resolve(source, namesIn(profile));
}
