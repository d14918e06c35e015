import { describe, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { labLink } from '@/lib/features/keep/link';
import { expectNoSeriousFinding } from './axe';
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

describe.each(['light', 'dark'] as const)('axe finds nothing serious in the %s theme', (colorScheme) => {
  test.each([
    '/',
    '/compare',
    '/check',
    '/lessons',
    '/what-if',
    '/what-if#scoreboard',
    '/present',
    '/workshop',
    '/join',
    '/trial',
  ])('on %s', async (path) => {
    const page = await open(path, { colorScheme, reducedMotion: 'reduce' });
    await expect(page.getByRole('heading').first()).toBeVisible();
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expectNoSeriousFinding(page);
  });

  test('in the Lab after a run, with its settings unfolded', async () => {
    const page = await open(labLink(EVENTFUL), { colorScheme, reducedMotion: 'reduce' });
    await button(page, 'Run 10 transfers').click();
    await judged(page);
    await unfold(page, 'Producer');
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expectNoSeriousFinding(page);
  });
});
