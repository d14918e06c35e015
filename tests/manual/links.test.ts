import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import Slugger from 'github-slugger';
import { expect, test } from 'vitest';
import { describeWith } from '../support/needs';
import { PAGES, tokensOf } from './pages';

function anchorsOf(page) {
  const slugger = new Slugger();
  return tokensOf(page, 'heading').map(({ text }) => slugger.slug(text));
}

function leadsSomewhere(target) {
  const [file, anchor] = target.split('#');
  return existsSync(file) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

const targetsOf = (page) =>
  [...tokensOf(page, 'link'), ...tokensOf(page, 'image')]
    .filter(({ href }) => !/^\w+:/.test(href))
    .map(({ href }) => (href.startsWith('#') ? page + href : posix.join(posix.dirname(page), href)));

test.each(PAGES)('each link of %s leads to a file, and to a heading there', (page) => {
  expect(targetsOf(page).filter((target) => !leadsSomewhere(target))).toEqual([]);
});

test('the README links to every page of docs/', () => {
  const linked = targetsOf('README.md').map((target) => target.split('#')[0]);
  expect(PAGES.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([]);
});

describeWith(['git'], 'the source', () =>
  test('names only pages and headings that exist', () => {
    const search = ['grep', '--no-index', '-ohE', 'docs/[a-z-]+\\.md(#[a-z-]+)?', '--'];
    const folders = ['app', 'bench', 'components', 'lib', 'scripts', 'server', '.ci'];
    const named = execFileSync('git', [...search, ...folders], { encoding: 'utf8' });
    expect(named.match(/\S+/g).filter((target) => !leadsSomewhere(target))).toEqual([]);
  }),
);
