import { groupedBy } from '@/lib/collections';
import type { ProgramFile } from '../files';
import { type Activation, type Document, matches, type ReadList } from './documents';

const DEFAULT = 'default';

/**
 * The rules of Spring Boot before 2.4 (ConfigFileApplicationListener). It works through a queue of profiles, to which any
 * document may add. The later profile wins, wherever its documents stand.
 */
export function activateTheOldWay(all: Document[], chosen: string[], read: ReadList): Activation {
  const byFile = groupedBy(all, ({ file }) => file);
  const files = [...byFile.keys()].toReversed();
  const namesOf = new Map(all.map((document) => [document, read(document.onProfile, [])]));
  const active = new Set(chosen);
  const processed: string[] = [];
  let isActivated = chosen.length > 0;
  // Null is the default profile, which is read although it never becomes active.
  let queue: (string | null)[] = isActivated ? [...active] : [null];
  const accepts = (document: Document): boolean =>
    matches(document, active.size > 0 ? [...active] : [DEFAULT], read);

  /** The documents of a file that pass, from the highest precedence to the lowest. */
  const load = (file: ProgramFile, passes: (document: Document) => boolean): Document[] => {
    const found = byFile.get(file)?.filter(passes) ?? [];
    for (const { spring } of found) {
      const activated = isActivated ? [] : read(spring.list('profiles.active'), []);
      if (activated.length > 0) queue = [...queue.filter((name) => name !== null), ...activated];
      isActivated ||= activated.length > 0;
      const included = read(spring.list('profiles.include'), []);
      queue = [...included.filter((name) => !processed.includes(name)), ...queue];
    }
    return found.toReversed();
  };
  const isPlain = ({ onProfile }: Document): boolean => onProfile.length === 0;
  const baseFiles = files.filter(({ profile }) => profile === undefined);
  const shared = baseFiles.flatMap((file) => load(file, isPlain));
  const byProfile = new Map<string, Document[]>();
  for (let next = queue.shift(); next !== undefined; next = queue.shift()) {
    const name = next ?? DEFAULT;
    if (next !== null) active.add(name);
    const isOwn = (document: Document): boolean =>
      namesOf.get(document)?.includes(name) === true && accepts(document);
    const found = [...new Set(files.map(({ rank }) => rank))].flatMap((rank) => {
      const fileOf = (profile?: string): ProgramFile[] =>
        files.filter((file) => file.rank === rank && file.profile === profile);
      return [
        ...fileOf(name).flatMap((file) => load(file, isPlain)),
        ...[name, ...processed, undefined].flatMap(fileOf).flatMap((file) => load(file, isOwn)),
      ];
    });
    byProfile.set(name, [...(byProfile.get(name) ?? []), ...found]);
    if (!processed.includes(name)) processed.push(name);
  }
  const named = [...byProfile.values()].toReversed().flat();
  const byExpression = baseFiles.flatMap((file) =>
    load(file, (document) => !isPlain(document) && !named.includes(document) && accepts(document)),
  );
  return {
    active: active.size > 0 ? [...active] : [DEFAULT],
    documents: [...new Set([...named, ...byExpression.toReversed(), ...shared])].toReversed(),
  };
}
