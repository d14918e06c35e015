import { groupedBy } from '@/lib/collections';
import type { Folder, Item } from '@/lib/features/config/repository/walk';
import { LIMITS } from '@/lib/limits';

/** One byte more than a configuration may have shows that it is too large. */
export async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, LIMITS.configurationBytes + 1).arrayBuffer());
}

/** A reader gives a hundred entries at a time. */
async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

function itemOf(entry: FileSystemEntry): Item {
  const { name } = entry;
  if (entry.isDirectory)
    return {
      name,
      kind: 'folder',
      list: async () => (await entriesIn(entry as FileSystemDirectoryEntry)).map(itemOf),
    };
  const file = (): Promise<File> =>
    new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  return { name, kind: 'file', read: () => file().then(bytesOf) };
}

function rootOf(items: Item[]): Folder {
  const [first, second] = items;
  if (first?.kind === 'folder' && !second) return first;
  return { name: items.map(({ name }) => name).join(', '), kind: 'folder', list: async () => items };
}

/** Undefined if only files were dropped. A browser lets go of them when the event ends. */
export function droppedFolder({ items }: DataTransfer): Folder | undefined {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory) ? rootOf(entries.map(itemOf)) : undefined;
}

/** A file input gives a chosen folder as a flat list. */
export function chosenFolder(files: File[]): Folder {
  const itemsAt = (depth: number, within: File[]): Item[] =>
    Array.from(
      groupedBy(within, (file) => file.webkitRelativePath.split('/')[depth] ?? ''),
      ([name, inner]): Item => {
        const [first] = inner as [File];
        if (first.webkitRelativePath.split('/').length === depth + 1)
          return { name, kind: 'file', read: () => bytesOf(first) };
        return { name, kind: 'folder', list: async () => itemsAt(depth + 1, inner) };
      },
    );
  return rootOf(itemsAt(0, files));
}
