import { getOrAdd } from '@/lib/collections';
import { isStreamsOnly, onlyRoleOf } from '../../clients/keys';
import { knownKeyAtEnd } from '../../dialects/spellings';
import type { ClientName } from '../../types';
import { marker, ROLES, sighting } from '../sightings';
import type { Doubt, Entry, Role, Source } from '../source';
import { blockAround, contains, isConditional, isGoverned, statementStart } from './blocks';
import { clientBuiltAt } from './flow';
import { habitsOf } from './habits';
import { alwaysRuns, type Holder, holderOf, isUntouchedResult, startsFull, usesOf } from './holders';
import { entryOf, impliedEntry, keyAt, type Site, siteAt, unitOf } from './pairs';
import { type Code, callerOf, chainStart, joined, textAt } from './tokens';

interface SettingsMap extends Source {
  roles: Role[];
  /** The brackets of the calls that build a client from it. */
  calls: number[];
}

const DECIDING: Record<Role, RegExp> = {
  producer:
    /^(acks|retries|enable\.idempotence|max\.in\.flight|transactional\.id|delivery\.timeout|processing\.guarantee)/,
  consumer: /^enable\.auto\./,
};

function decides(key: string, roles: readonly Role[] = ROLES): boolean {
  const known = knownKeyAtEnd(key);
  return roles.some((role) => DECIDING[role].test(known?.name ?? known?.key ?? ''));
}

function markerAt(code: Code, index: number, doubt: Doubt['code']): Entry {
  const token = code.tokens[index];
  const written = keyAt(code, index)?.key ?? (token?.kind === 'name' ? token.text : '');
  return marker(token?.start ?? 0, written, { code: doubt });
}

/** For a map that no client is built from in this file. */
function rolesByKeys(code: Code, { creation }: Holder, sites: Site[]): Role[] {
  if (creation && sites.some(({ style }) => style === 'member')) {
    const statement = joined(code, statementStart(code, creation.from), creation.from + 6);
    return ROLES.filter((role) =>
      new RegExp(`${role}Config(?=[({])|^\\w*${role}Config\\w+=new[({]`, 'i').test(statement),
    );
  }
  const keys = sites.flatMap(({ key }) => knownKeyAtEnd(key)?.key ?? []);
  if (keys.some((key) => isStreamsOnly(key) && key !== 'replication.factor')) return [...ROLES];
  return ROLES.filter((role) =>
    keys.some((key) => onlyRoleOf(key) === role && !key.startsWith('compression')),
  );
}

function mapOf(code: Code, holder: Holder, sites: Site[], client?: ClientName): SettingsMap {
  const uses = usesOf(code, holder, sites);
  const exits = uses.flatMap((use) => (use.kind === 'leaves' ? [use] : []));
  const built = exits.filter(({ roles }) => roles);
  const roles =
    built.length > 0
      ? [...new Set(built.flatMap((exit) => exit.roles ?? []))]
      : rolesByKeys(code, holder, sites);
  const role = roles.join() === 'consumer' ? 'consumer' : 'producer';
  const building = exits.filter((exit) => exit.roles?.includes(role) ?? true).map(({ at }) => at);
  const branched = sites.find(
    (site) => decides(site.key, [role]) && !alwaysRuns(code, unitOf(code, site).from, building, holder),
  );
  const handedOn = startsFull(code, holder, sites)
    ? (holder.creation?.from ?? sites[0]?.keyStart)
    : uses.find(({ kind }) => kind === 'escapes')?.at;
  const entries = sites.map((site): Entry => {
    const entry = entryOf(code, site);
    if (site.key === 'default.topic.config') return { ...entry, doubt: { code: 'otherCode' } };
    return site === branched ? { ...entry, doubt: { code: 'branch' } } : entry;
  });
  if (handedOn !== undefined) entries.push(markerAt(code, handedOn, 'otherCode'));
  const calls = built.flatMap(({ call }) => call ?? []);
  return { syntax: 'code', name: holder.name, client, roles, calls, entries };
}

/** The pairs of each map, and the deciding keys that stand in none. */
function findPairs(code: Code): { holders: Map<string, [Holder, Site[]]>; strays: number[] } {
  const holders = new Map<string, [Holder, Site[]]>();
  const strays: number[] = [];
  for (let index = 0; index < code.tokens.length; index += 1) {
    const site = siteAt(code, index);
    if (site) {
      const holder = holderOf(code, site);
      getOrAdd(holders, holder.id, (): [Holder, Site[]] => [holder, []])[1].push(site);
      index = Math.max(index, site.valueEnd - 1);
    } else if (decides(keyAt(code, index)?.key ?? '')) {
      const isImport = /^(static|import)$/.test(textAt(code, chainStart(code, index) - 1));
      const isDeclaration = isImport || code.assigned.has(index) || code.assigned.has(index + 2);
      if (!isDeclaration) strays.push(index);
    }
  }
  return { holders, strays };
}

/** Spring's setters belong to the map that is built in the same block, or else to the only one there is. */
function addImplied(code: Code, maps: SettingsMap[]): void {
  const annotated = new Map<number, Entry[]>();
  code.tokens.forEach(({ parent }, index) => {
    const entry = impliedEntry(code, index);
    if (!entry) return;
    if (callerOf(code, index) === 'KafkaClient') {
      getOrAdd(annotated, parent, () => []).push(entry);
      return;
    }
    const role = entry.key === 'ack-mode' ? 'consumer' : 'producer';
    const block = blockAround(code, index);
    const candidates = maps.filter(({ roles }) => roles.includes(role));
    const near = candidates.filter(({ calls }) => calls.some((call) => contains(block, call)));
    const owners = near.length > 0 ? near : candidates;
    const isSure = owners.length === 1 && !isGoverned(code, index) && !isConditional(code, block);
    for (const { entries } of owners) entries.push(isSure ? entry : { ...entry, doubt: { code: 'branch' } });
  });
  for (const [call, entries] of annotated)
    maps.push({ syntax: 'code', client: 'java', roles: ['producer'], calls: [call], entries });
}

/** Each map of the file, for a reader that knows by itself where they go. */
export function mapsIn(code: Code): SettingsMap[] {
  return [...findPairs(code).holders.values()].map(([holder, sites]) => mapOf(code, holder, sites));
}

/** Marks the maps of one role that other code may change. Gives those that are only a part of another, and a client that none serves. */
function followed(
  code: Code,
  all: SettingsMap[],
  strays: number[],
  role: Role,
): { parts: SettingsMap[]; other?: number } {
  // A map for both is that of Streams, which sets its consumer's deciding keys itself.
  const isOwn = (roles: Role[] = []): boolean =>
    role === 'producer' ? roles.includes(role) : roles.join() === role;
  const own = all.filter(({ roles }) => isOwn(roles));
  const served = new Set(all.flatMap(({ calls }) => calls));
  const unserved = code.tokens.flatMap((_, index) =>
    !served.has(index) && isOwn(clientBuiltAt(code, index)) ? [index] : [],
  );
  const changed = unserved.filter((call) => !isUntouchedResult(code, call + 1)).map((call) => call + 1);
  const stray = strays.filter((index) => decides(keyAt(code, index)?.key ?? '', [role]));
  for (const { entries, calls } of own) {
    const [at] = [...stray, ...(calls.length === 0 ? changed : [])];
    if (at !== undefined) entries.push(markerAt(code, at, 'otherCode'));
  }
  // Beside a map that other code fills, one that no client is built from is most likely a part of it.
  const [whole] = own
    .filter(({ entries }) => entries.some(({ doubt }) => doubt))
    .toSorted((a, b) => b.calls.length - a.calls.length);
  const isEachBuilt = own.length > 0 && own.every(({ calls }) => calls.length > 0);
  return {
    parts: own.filter((map) => whole !== undefined && map !== whole && map.calls.length === 0),
    other: isEachBuilt ? unserved[0] : undefined,
  };
}

/** Settings that code puts into a map or a config object: Java, Kotlin, Scala, C#, Python, Go and Rust. */
export function readSettingMaps(code: Code, client?: ClientName): Source[] {
  const { holders, strays } = findPairs(code);
  const all = [...holders.values()].map(([holder, sites]) => mapOf(code, holder, sites, client));
  addImplied(code, all);
  const byRole = ROLES.map((role) => ({ role, ...followed(code, all, strays, role) }));
  const maps = all.filter((map) => map.roles.length > 0 && !byRole.some(({ parts }) => parts.includes(map)));
  const readers = maps.filter(({ roles }) => roles.join() === 'consumer');
  const habits = readers.length > 0 ? habitsOf(code) : [];
  for (const { entries } of readers) entries.push(...habits);
  const sources: Source[] = maps.map(({ calls: _, ...source }) => ({
    ...source,
    neighbour: readers[0]?.entries,
  }));
  const unseen = byRole.flatMap(({ role, other }) =>
    other === undefined ? [] : sighting(role, client ?? 'other', markerAt(code, other, 'settingsElsewhere')),
  );
  return [...sources, ...unseen];
}
