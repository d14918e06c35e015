import type { Entry } from '../containers/source';
import { bare } from '../text';
import { type Activation, type Document, matches, type ReadList, springKeysOf } from './documents';

/** Each group is followed by its members, and by theirs. */
function expanded(names: string[], membersOf: (name: string) => string[]): string[] {
  const found = new Set<string>();
  const waiting = names.toReversed();
  for (let name = waiting.pop(); name !== undefined; name = waiting.pop()) {
    if (!found.has(name)) waiting.push(...membersOf(name).toReversed());
    found.add(name);
  }
  return [...found];
}

/** The rules of Spring Boot from 2.4 on (ConfigDataEnvironment): later documents win, and profile files beat them all. */
export function activate(all: Document[], chosen: string[], platform: string, read: ReadList): Activation {
  const isOnPlatform = ({ onPlatform }: Document): boolean =>
    !onPlatform?.value || bare(onPlatform.value) === bare(platform);
  const base = all.filter(({ file }) => file.profile === undefined);
  const isShared = (document: Document): boolean => document.onProfile.length === 0 && isOnPlatform(document);
  const shared = base.filter(isShared);
  const profiles = springKeysOf(shared).at('profiles');
  const groups = profiles.at('group');
  const groupNames = new Set(groups.names());
  const membersOf = (name: string): string[] => (groupNames.has(name) ? read(groups.list(name), shared) : []);
  const included = shared.toReversed().flatMap(({ spring }) => read(spring.list('profiles.include'), shared));
  const stated = [...included, ...(chosen.length > 0 ? chosen : read(profiles.list('active'), shared))];
  const defaults = (): string[] =>
    profiles.list('default').length > 0 ? read(profiles.list('default'), shared) : ['default'];
  const active = expanded(stated.length > 0 ? stated : defaults(), membersOf);
  const specific = active.flatMap((name) => all.filter(({ file }) => file.profile === name));
  // Profiles are settled before a document that depends on them is active, so such a one may not name any.
  const inactive = base.filter((document) => !isShared(document));
  const keysIn = (documents: Document[], keys: string[]): Entry[] =>
    documents.flatMap(({ spring }) => keys.flatMap((key) => spring.at(`profiles.${key}`).entries));
  return {
    active,
    documents: [...base, ...specific].filter(
      (document) => isOnPlatform(document) && matches(document, active, read),
    ),
    misplaced: [...keysIn(inactive, ['include']), ...keysIn(specific, ['active', 'include', 'default'])][0],
    disputed: keysIn(inactive, ['active', 'default', 'group'])[0],
  };
}
