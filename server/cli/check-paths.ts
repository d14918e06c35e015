import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, normalize, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { IgnoreRules } from '@/lib/features/config/repository/ignore-rules';
import type { FoundFile } from '@/lib/features/config/repository/types';
import { type Item, rulesIn, TooManyFiles, type Walked, walk } from '@/lib/features/config/repository/walk';
import { namesBeside } from '@/lib/features/config/spring/file-names';
import { LIMITS } from '@/lib/limits';
import { pathBeside } from './check-files';
import { InputError } from './input-error';
import { readInput } from './read-input';

const withSlashes = (path: string): string => normalize(path).replaceAll(sep, '/');
const readerOf = (path: string) => (): Promise<Uint8Array> => readInput(path, LIMITS.configurationBytes);

async function itemsIn(folder: string): Promise<Item[]> {
  return (await readdir(folder, { withFileTypes: true })).map((entry): Item => {
    const [name, path] = [entry.name, join(folder, entry.name)];
    if (entry.isDirectory()) return { name, kind: 'folder', list: () => itemsIn(path) };
    return entry.isFile() ? { name, kind: 'file', read: readerOf(path) } : { name, kind: 'link' };
  });
}

/** The top of the git repository that an absolute path lies in. */
export function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}

/** A folder that is itself ignored was still asked for. */
async function rulesAbove(folder: string): Promise<IgnoreRules> {
  const [parent, name] = [dirname(folder), basename(folder)];
  if ((repositoryOf(folder) ?? folder) === folder) return new IgnoreRules();
  const rules = await rulesIn(await itemsIn(parent), await rulesAbove(parent));
  return rules.ignores(`${name}/`) ? new IgnoreRules() : rules.inside(name);
}

/** Only git's index knows these. A repository's own settings must not make it start a program. */
async function trackedThoughIgnored(folder: string): Promise<string[]> {
  const args = [
    '-c',
    'core.fsmonitor=false',
    'ls-files',
    '-z',
    '--cached',
    '--ignored',
    '--exclude-standard',
  ];
  const options = { cwd: folder, maxBuffer: LIMITS.commandOutputBytes };
  const { stdout } = await promisify(execFile)('git', args, options).catch(() => ({ stdout: '' }));
  return stdout.split('\0');
}

async function walkFolder(folder: string, exclude: string[]): Promise<Walked> {
  const prefix = withSlashes(`${folder}/`).replace(/^\.\/$/, '');
  const placed = <Found extends { path: string }>(found: Found): Found => ({
    ...found,
    path: prefix + found.path,
  });
  try {
    const [above, tracked] = await Promise.all([rulesAbove(resolve(folder)), trackedThoughIgnored(folder)]);
    const root = { name: folder, kind: 'folder', list: () => itemsIn(folder) } as const;
    const { files, skipped } = await walk(root, { above, tracked, exclude });
    return { files: files.map(placed), skipped: skipped.map(placed) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof TooManyFiles)
      throw new InputError(
        `${folder}: it holds more than ${LIMITS.folderFiles.toLocaleString('en')} files. Check a part of it, or use --exclude.`,
      );
    throw code ? new InputError(`${folder}: the folder cannot be listed (${code})`) : error;
  }
}

export function foundAt(path: string): FoundFile {
  return { path, isNamed: true, read: readerOf(path) };
}

/** With the files that its framework reads beside it. */
async function namedFile(path: string): Promise<Walked> {
  await readInput(path, 0);
  const beside = namesBeside(basename(path), await readdir(dirname(path))).map((name) =>
    pathBeside(path, name),
  );
  return { files: [path, ...beside].map((each) => foundAt(withSlashes(each))), skipped: [] };
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}

export async function filesAt(path: string, exclude: string[]): Promise<Walked> {
  return (await isFolder(path)) ? walkFolder(path, exclude) : namedFile(path);
}

/** A file that two paths lead to counts once. */
export function together(walks: Walked[]): Walked {
  const once = <Found extends { path: string }>(all: Found[]): Found[] => [
    ...new Map(all.map((found) => [resolve(found.path), found])).values(),
  ];
  const files = walks.flatMap((each) => each.files);
  const namedLast = [...files.filter(({ isNamed }) => !isNamed), ...files.filter(({ isNamed }) => isNamed)];
  return { files: once(namedLast), skipped: once(walks.flatMap(({ skipped }) => skipped)) };
}
