import { getOrAdd } from '@/lib/collections';
import { dotted, type Entry, type Pair } from './containers/source';
import type { ClientDraft, Draft, Place, Writable } from './dialects/dialect';
import { winnerOf } from './dialects/dialect';
import { isConsumerSetting } from './dialects/keys';
import type { Home, Profiled } from './profiles';
import { bare, type Edit } from './text';
import type { SettingName, Wanted } from './types';

/** A client whose settings can be written. */
export interface Target {
  draft: ClientDraft & Writable & Pick<Draft, 'consumerAnchor'>;
  profiled: Profiled;
}

/** One way to write settings into the files. It is asked again after each round of edits. */
export interface Placement {
  edits(target: Target, wanted: Wanted[]): Edit[];
  isLastResort?: boolean;
}

const rewritten = (entry: Entry, value: string): Edit => ({ ...entry.span, text: entry.write(value) });

/** The smallest change: each deciding line gets its new value, and what is missing is added beside the others. */
function inPlace({ draft }: Target, wanted: Wanted[]): Edit[] {
  const edits: Edit[] = [];
  const additions = new Map<string, { anchor: Entry; path: string[]; pairs: Pair[] }>();
  for (const [name, value] of new Map(wanted)) {
    const { path, key, value: spelled } = draft.place(name, value);
    const given = draft.given.filter((each) => each.name === name);
    // Each of KafkaJS's sends has its own acks; elsewhere only the winner counts.
    const deciding = draft.dialect === 'kafkajs' && name === 'acks' ? given : given.slice(-1);
    const changed = deciding.flatMap(({ entry }) => entry ?? []);
    edits.push(...changed.map((entry) => rewritten(entry, spelled)));
    if (changed.length > 0) continue;
    const anchor =
      draft.addTo?.(path) ?? (isConsumerSetting(name) ? draft.consumerAnchor : undefined) ?? draft.anchor;
    getOrAdd(additions, path.join(), () => ({ anchor, path, pairs: [] })).pairs.push([key, spelled]);
  }
  return [...edits, ...[...additions.values()].map(({ anchor, path, pairs }) => anchor.add(path, pairs))];
}

/** Where the winner stands, for another profile to repeat its key. */
function placeOf({ written, variable }: Entry, name: SettingName, place: Place): Place {
  if (variable) return place;
  const whole = dotted(written);
  const key = whole.endsWith(`.${name}`) ? name : whole.slice(whole.lastIndexOf('.') + 1);
  return { path: whole.slice(0, -key.length).split('.').filter(Boolean), key, value: place.value };
}

/** As one addition below the path that all share, since two would each create the levels that are missing. */
function added(home: Home, places: Place[]): Edit[] {
  const [first] = places;
  if (!first) return [];
  const differs = first.path.findIndex((part, depth) =>
    places.some(({ path }) => bare(path[depth] ?? '') !== bare(part)),
  );
  const shared = differs < 0 ? first.path : first.path.slice(0, differs);
  const keyOf = ({ path, key }: Place): string => [...path.slice(shared.length), key].join('.');
  const pairs = places.map((place): Pair => [keyOf(place), place.value]);
  return [home.add(shared, pairs)];
}

/** Leaves the lines that others share as they are, and beats them from a profile's or a binding's own place. */
function overriding(
  draft: Target['draft'],
  wanted: Wanted[],
  home: Home,
  placeAlone?: Draft['place'],
): Edit[] {
  const edits: Edit[] = [];
  const places: Place[] = [];
  for (const [name, value] of new Map(wanted)) {
    const place = (placeAlone ?? draft.place)(name, value);
    const winner = winnerOf(draft.given, name)?.entry;
    const isOwn =
      winner && (!placeAlone || bare(winner.written).endsWith(bare([...place.path, place.key].join())));
    if (isOwn && home.holds(winner)) edits.push(rewritten(winner, place.value));
    else places.push(isOwn ? placeOf(winner, name, place) : place);
  }
  return [...edits, ...added(home, places)];
}

/** From the smallest change to the narrowest. */
export function placementsFor({ draft, profiled: { homes } }: Target): Placement[] {
  const alone: Placement = {
    edits: ({ draft }, wanted) =>
      overriding(draft, wanted, { holds: () => true, add: draft.anchor.add }, draft.placeAlone),
  };
  const inHome = (index: number, isAlone: boolean): Placement => ({
    isLastResort: homes[index]?.isLastResort,
    edits({ draft, profiled }, wanted): Edit[] {
      // A document that an earlier round added is now the first home.
      const home = profiled.homes[profiled.homes.length > homes.length ? 0 : index];
      return home ? overriding(draft, wanted, home, isAlone ? draft.placeAlone : undefined) : [];
    },
  });
  const widths = draft.placeAlone ? [false, true] : [false];
  return [
    { edits: inPlace },
    ...(draft.placeAlone ? [alone] : []),
    ...homes.flatMap((_, index) => widths.map((isAlone) => inHome(index, isAlone))),
  ];
}
