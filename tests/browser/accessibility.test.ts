import AxeBuilder from '@axe-core/playwright';
import { describe, test } from 'vitest';
import { labLink } from '@/lib/keep/link';
import { parseScenario } from '@/lib/scenario/parse';
import { browserSuite, expect } from './harness';
import { button, judged, unfold } from './lab-page';

const open = browserSuite();

const EVENTFUL = parseScenario({
  producer: { 'transactional.id': 'transfers' },
  consumer: {},
  faults: [
    { kind: 'lose-ack', message: 2 },
    { kind: 'crash-consumer', message: 4 },
    { kind: 'abort-transaction', message: 7 },
  ],
});

async function expectNoSeriousFinding(page, colorScheme) {
  await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
  const { violations, passes } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(passes.length).toBeGreaterThan(10);
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))).toEqual(
    [],
  );
}

describe.each(['light', 'dark'] as const)('axe finds nothing serious in the %s theme', (colorScheme) => {
  test.each(['/', '/compare', '/check', '/lessons', '/what-if', '/present', '/workshop', '/join'])(
    'on %s',
    async (path) => {
      const page = await open(path, { colorScheme, reducedMotion: 'reduce' });
      await expect(page.getByRole('heading').first()).toBeVisible();
      await expectNoSeriousFinding(page, colorScheme);
    },
  );

  test('in the Lab after a run, with its settings unfolded', async () => {
    const page = await open(labLink(EVENTFUL), { colorScheme, reducedMotion: 'reduce' });
    await button(page, 'Run 10 transfers').click();
    await judged(page);
    await unfold(page, 'Producer');
    await expectNoSeriousFinding(page, colorScheme);
  });
});
