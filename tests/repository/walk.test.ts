import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TooManyFiles, walk } from '@/lib/features/config/repository/walk';
import { LIMITS } from '@/lib/limits';
import { filesAt } from '@/server/cli/check-paths';
import { writeTree } from '../support/repository';
import { scratchFolder } from '../support/scratch';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'core.excludesFile=', ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });

async function walked(folder, exclude = []) {
  const { files, skipped } = await filesAt(folder, exclude);
  const within = ({ path }) => path.slice(folder.length + 1);
  return { files: files.map(within).toSorted(), skipped: skipped.map((each) => [within(each), each.reason]) };
}

const FOLDERS = ['', 'a/', 'a/b/', 'a/b/a/', '[x] y/', '[x] y/b/', '!c/'];
const FILES = Object.fromEntries(
  FOLDERS.flatMap((folder) => ['one.yml', 'Two.YML', 'é #3.env'].map((name) => [folder + name, ''])),
);
const PATTERNS = [
  '*.yml',
  '/one.yml',
  'b',
  'b/',
  '/a',
  'a/b',
  'b/*.yml',
  '**/b/one.yml',
  'a/**',
  '*',
  '*/',
  'one.yml/',
  '[oT]*',
  'é*',
  '# one.yml',
  'one.yml  ',
  '\\!c',
  '/',
  '',
];
const rules = fc
  .tuple(
    fc.array(fc.tuple(fc.constantFrom('', '', '!'), fc.constantFrom(...PATTERNS)), { maxLength: 3 }),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\uFEFF'),
  )
  .map(([lines, end, mark]) => mark + lines.map((line) => line.join('') + end).join(''));

test('drawn rules in drawn folders leave the files that git would add', async () => {
  const top = writeTree(scratchFolder(), FILES);
  git(top, 'init', '-q');
  const places = [...FOLDERS.map((folder) => `${folder}.gitignore`), '.git/info/exclude'];
  const counts = new Set();
  await fc.assert(
    fc.asyncProperty(fc.tuple(...places.map(() => rules)), async (texts) => {
      writeTree(top, Object.fromEntries(places.map((path, index) => [path, texts[index]])));
      const added = git(top, 'ls-files', '-z', '--others', '--exclude-standard')
        .split('\0')
        .filter(Boolean)
        .toSorted();
      counts.add(added.length);
      expect((await walked(top)).files).toEqual(added);
      const inside = added.filter((path) => path.startsWith('a/b/')).map((path) => path.slice(4));
      if (inside.length > 0) expect((await walked(join(top, 'a/b'))).files).toEqual(inside);
    }),
    { numRuns: 100 * Number(process.env.ACKLAB_FUZZ ?? 1), seed: 25 },
  );
  expect(counts.size).toBeGreaterThan(10);
});

test('a file that git tracks counts though a rule names it, and so does an ignored folder that is asked for', async () => {
  const top = writeTree(scratchFolder(), {
    '.gitignore': 'config/\n',
    'config/app.yml': '',
    'config/mine.yml': '',
  });
  git(top, 'init', '-q');
  git(top, 'add', '-f', 'config/app.yml');
  expect((await walked(top)).files).toEqual(['.gitignore', 'config/app.yml']);
  expect((await walked(join(top, 'config'))).files).toEqual(['app.yml', 'mine.yml']);
});

test('a repository inside another has only its own rules', async () => {
  const top = writeTree(scratchFolder(), { '.gitignore': '*.yml\n', 'a.yml': '', 'inner/a.yml': '' });
  git(join(top, 'inner'), 'init', '-q');
  expect((await walked(top)).files).toEqual(['.gitignore', 'inner/a.yml']);
});

test('links, pipes and libraries are named and left alone, and --exclude leaves out in silence', async () => {
  const top = writeTree(scratchFolder(), { 'a.yml': '', 'old/b.yml': '', 'vendor/sarama/config.go': '' });
  symlinkSync(top, join(top, 'loop'));
  execFileSync('mkfifo', [join(top, 'pipe')]);
  expect(await walked(top, ['old/'])).toEqual({
    files: ['a.yml'],
    skipped: [
      ['loop', 'link'],
      ['pipe', 'link'],
      ['vendor/', 'dependencies'],
    ],
  });
});

test('one file more than the limit is refused before any is read', async () => {
  const folder = (count) => ({
    name: '',
    kind: 'folder',
    list: async () => Array.from({ length: count }, (_, name) => ({ name: `${name}`, kind: 'file' })),
  });
  expect((await walk(folder(LIMITS.folderFiles))).files).toHaveLength(LIMITS.folderFiles);
  await expect(walk(folder(LIMITS.folderFiles + 1))).rejects.toThrow(TooManyFiles);
});
