import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { FAULT_KINDS } from '@/lib/core/faults/catalogue';
import { parseScenario } from '@/lib/core/scenario/parse';
import { messagesFor } from '@/lib/i18n';
import { blocksOf, PAGES, tokensOf } from './pages';

const named = PAGES.filter((page) => page.startsWith('docs/'))
  .flatMap((page) => tokensOf(page, 'codespan'))
  .map(({ text }) => text);

test.each([
  ['fault', FAULT_KINDS],
  ['cause', Object.keys(messagesFor('en').cause.name)],
])('the manual names each %s', (_, names) => {
  expect(names.filter((name) => !named.includes(name))).toEqual([]);
});

test('the defaults that the page on scenarios lists are the real ones', () => {
  const { text } = blocksOf('docs/scenarios.md').find(({ file }) => file === 'defaults.yaml');
  expect(parse(text)).toEqual(parseScenario({ consumer: {} }));
});

test('the page on Check shows the example file as it is', () => {
  const [{ text }] = blocksOf('docs/check.md');
  expect(readFileSync('examples/configs/application.yml', 'utf8')).toContain(text);
});
