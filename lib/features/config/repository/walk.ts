import { LIMITS } from '@/lib/limits';
import { IgnoreRules } from './ignore-rules';
import type { FoundFile, Skipped } from './types';

/** What a disk and a browser both can tell of a folder's content. */
export type Item = { name: string } & (
  | { kind: 'file'; read: FoundFile['read'] }
  | { kind: 'folder'; list(): Promise<Item[]> }
  | { kind: 'link' }
);
export type Folder = Item & { kind: 'folder' };

export interface WalkOptions {
  /** The rules of the repository that the folder lies in. */
  above?: IgnoreRules;
  /** The files that git tracks although a rule names them. */
  tracked?: string[];
  /** The user's own patterns, written as in a .gitignore. */
  exclude?: string[];
}

export interface Walked {
  files: FoundFile[];
  skipped: Skipped[];
}

export class TooManyFiles extends Error {
  override readonly name = 'TooManyFiles';
}

/** A client's own source would be taken for the user's. */
const DEPENDENCIES = /^(node_modules|vendor|site-packages)$/;

export async function textIn(items: Item[], path: string): Promise<string> {
  const [name, ...rest] = path.split('/');
  const item = items.find((each) => each.name === name);
  try {
    if (item?.kind === 'folder' && rest.length > 0) return await textIn(await item.list(), rest.join('/'));
    return item?.kind === 'file' && rest.length === 0 ? new TextDecoder().decode(await item.read()) : '';
  } catch {
    // Git too goes on without rules that it cannot read.
    return '';
  }
}

/** The rules that hold in a folder with these items. A repository inside another has only its own. */
export async function rulesIn(items: Item[], above: IgnoreRules): Promise<IgnoreRules> {
  const isTop = items.some(({ name }) => name === '.git');
  const inherited = isTop ? new IgnoreRules().with(await textIn(items, '.git/info/exclude')) : above;
  const own = await textIn(items, '.gitignore');
  return own === '' ? inherited : inherited.with(own);
}

/** Each path, and each folder on the way to it. */
function withFolders(paths: string[]): Set<string> {
  const folders = (path: string): string[] =>
    Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));
  return new Set(paths.flatMap((path) => [path, ...folders(path)]));
}

/** The files that git would add, by name, with paths from this folder. No link is followed. */
export async function walk(root: Folder, options: WalkOptions = {}): Promise<Walked> {
  const { above = new IgnoreRules(), tracked = [], exclude = [] } = options;
  const kept = withFolders(tracked);
  const excluded = new IgnoreRules().with(exclude.join('\n'));
  const { files, skipped }: Walked = { files: [], skipped: [] };
  const enter = async (items: Item[], folder: string, outer: IgnoreRules): Promise<void> => {
    const rules = await rulesIn(items, outer);
    for (const item of items.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = item.kind === 'folder' ? `${item.name}/` : item.name;
      const path = folder + name;
      if (item.name === '.git' || excluded.ignores(path) || (rules.ignores(name) && !kept.has(path)))
        continue;
      if (files.length + skipped.length >= LIMITS.folderFiles) throw new TooManyFiles();
      if (item.kind === 'file') files.push({ path, read: item.read });
      else if (item.kind === 'link') skipped.push({ path, reason: 'link' });
      else if (DEPENDENCIES.test(item.name)) skipped.push({ path, reason: 'dependencies' });
      else {
        const inner = await item.list().catch(() => null);
        if (inner) await enter(inner, path, rules.inside(item.name));
        else skipped.push({ path, reason: 'denied', isUnseen: true });
      }
    }
  };
  await enter(await root.list(), '', above);
  return { files, skipped };
}
