import { behaviourOf, type CheckedClient, valuesOf } from './behaviour';
import { judgeClients } from './check';
import { isAtLeast } from './clients/client';
import { ConfigError } from './error';
import type { Files } from './files';
import { isOpen, type Profiled } from './profiles';
import { IMPORT } from './spring/imports';
import { RELEASES } from './spring/releases';
import type { CheckOptions, Remark, SideEffectCode } from './types';

/** With more ways to run the files than this, no fix can be vouched for in good time. */
const MOST_SITUATIONS = 100;

type Clients = Map<string, CheckedClient>;

/** One way to run the files, with what their clients do before the fix. */
export interface Situation {
  options: CheckOptions;
  /** Null for the profiles and the platform that the fix is meant for. */
  label: string | null;
  clients: Clients;
}

/** Tells a file's clients apart, also after an edit has added one. */
export function idsOf(clients: { check: CheckedClient }[]): string[] {
  const kinds = clients.map(({ check: client }) =>
    JSON.stringify(['commit' in client, client.dialect, client.name]),
  );
  return kinds.map((kind, index) => kind + kinds.slice(0, index).filter((other) => other === kind).length);
}

const activeIn = (profiled: Profiled[]): string[] => [...new Set(profiled.flatMap(({ active }) => active))];

/** Null where the files cannot be read under these options. */
function judged(
  files: Files,
  options: CheckOptions,
  isOwn: boolean,
): { clients: Clients; active: string[]; isOpen: boolean } | null {
  // For any other profile, the given file is just one of several.
  const programs = files.programs.map((program) =>
    program.map((file) => ({ ...file, isGiven: file.isGiven && (isOwn || !file.profile) })),
  );
  try {
    const { producers, consumers, profiled } = judgeClients({ ...files, programs }, options);
    const clients = [...producers, ...consumers];
    const byId = idsOf(clients).map((id, index) => [id, clients[index]?.check as CheckedClient] as const);
    return { clients: new Map(byId), active: activeIn(profiled), isOpen: profiled.some(isOpen) };
  } catch (error) {
    if (error instanceof ConfigError) return null;
    throw error;
  }
}

/** No profile, each one alone, and those that an expression joins; each on every platform. Null if they are too many. */
export function situationsOf(files: Files, options: CheckOptions, profiled: Profiled[]): Situation[] | null {
  const sets = profiled.flatMap(({ named, combinations }) => [
    ...named,
    ...combinations.map((set) => set.join()),
  ]);
  // What the files activate by themselves may be an open placeholder, which stands for any of the others.
  const waits = sets.length > 0 && judged(files, { ...options, profile: undefined }, false)?.isOpen;
  const unchosen = [
    ...(waits ? [] : [undefined]),
    ...profiled.flatMap(({ mentioned }) => mentioned.filter((name) => name === 'default')),
  ];
  const profiles = new Set([options.profile, ...(sets.length > 0 ? [...unchosen, ...sets] : [])]);
  const others = profiled.flatMap(({ platforms }) => platforms);
  const platforms = new Set(
    others.length > 0 ? [options.cloudPlatform, undefined, ...others] : [options.cloudPlatform],
  );
  if (profiles.size * platforms.size > MOST_SITUATIONS) return null;
  const variables = { ...options.variables, [IMPORT]: '' };
  const situations = new Map<string, Situation>();
  for (const cloudPlatform of platforms) {
    for (const profile of profiles) {
      const chosen = { ...options, profile, cloudPlatform, variables };
      const isOwn = situations.size === 0;
      const { clients, active } = judged(files, chosen, isOwn) ?? {};
      const key = JSON.stringify([active, cloudPlatform]);
      if (!clients || !active || situations.has(key)) continue;
      const label = (profile || active.join()) + (cloudPlatform ? ` (${cloudPlatform})` : '');
      situations.set(key, { options: chosen, label: isOwn ? null : label, clients });
    }
  }
  return [...situations.values()];
}

function guaranteeAt(client: CheckedClient, release: string): string {
  const ranges = 'byVersion' in client ? client.byVersion : [];
  return (ranges.findLast(({ from }) => isAtLeast(release, from)) ?? client).guarantee;
}

/** Whether it may no longer start, in any release and whatever its open values turn out to be. */
function isHarmed(before: CheckedClient | undefined, after: CheckedClient): boolean {
  const demands = (client?: CheckedClient): number =>
    client?.settings.filter(
      ({ name, value, line }) =>
        (name === 'transactional.id' && value !== null) ||
        (name === 'enable.idempotence' && line && value === 'true'),
    ).length ?? 0;
  const isAbsent = after.undecided.some(({ code }) => code === 'otherProfile');
  const hasNewRefusal = after.refusals.some(({ code }) => !before?.refusals.some((old) => old.code === code));
  return RELEASES.some((release) => {
    const [old, next] = [before && guaranteeAt(before, release), guaranteeAt(after, release)];
    if (next === 'refused') return old !== 'refused' || hasNewRefusal;
    if (next !== 'unknown' || isAbsent || 'commit' in after) return false;
    return old !== 'unknown' || demands(after) > demands(before);
  });
}

const commitsInTransaction = (client: CheckedClient): boolean =>
  'commit' in client && client.commit === 'transaction';

function changesOf(before: CheckedClient, after: CheckedClient): string {
  const [old, next] = [valuesOf(before), valuesOf(after)];
  return after.settings
    .filter(({ name }) => old.get(name) !== next.get(name))
    .map(({ name, value }) => (name === 'transactional.id' || value === null ? name : `${name}=${value}`))
    .join(', ');
}

/** What the fixed files change for any client but `target`. Null if they could keep one from starting. */
export function sideEffectsOf(
  fixed: Files,
  situations: Situation[],
  target: string | null,
): Remark<SideEffectCode>[] | null {
  const effects: Remark<SideEffectCode>[] = [];
  for (const { options, label, clients } of situations) {
    const now = judged(fixed, options, label === null)?.clients;
    if (!now || [...clients.keys()].some((id) => !now.has(id))) return null;
    if ([...now].some(([id, after]) => isHarmed(clients.get(id), after))) return null;
    const changed = [...clients].flatMap(([id, before]) => {
      const after = now.get(id) as CheckedClient;
      // A listener joins the transactions that its producer gets, as it is meant to.
      const joins = commitsInTransaction(after) && !commitsInTransaction(before);
      const isTarget = (label === null && id === target) || joins;
      return isTarget || behaviourOf(before) === behaviourOf(after) ? [] : [{ before, after }];
    });
    // A fix for a consumer has no target by name: if it changes just one, that is the one.
    if (label === null && target === null && changed.length === 1) continue;
    for (const { before, after } of changed) {
      const detail = changesOf(before, after);
      const { name } = after;
      // It starts again because the other one does.
      if (detail === '' && before.guarantee === 'refused') continue;
      if (label !== null)
        effects.push({ code: 'changesProfile', key: label, detail: name ? `${name}, ${detail}` : detail });
      else effects.push({ code: name ? 'changesClient' : 'changesUnnamedClient', key: name ?? '', detail });
    }
  }
  return effects;
}
