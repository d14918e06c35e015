// The one browser test of `npm test`.
import { test } from 'vitest';
import { browserSuite, expect } from './harness';
import { answer, button, choose, counter, judged, picture, stop, verdict } from './lab-page';

const open = browserSuite();

test('the first visit: a duplicate, a dropped repeat and a loss, then the same run again', async () => {
  const page = await open('/', { viewport: { width: 1280, height: 720 } });
  const guide = picture(page, 'First steps');
  await expect(page.getByRole('textbox')).toHaveCount(0);
  await button(page, 'Start transfers').click();
  await expect(guide).toContainText('Press Lose next ack.');
  await expect(button(page, 'Provisional')).toBeVisible();
  await expect(picture(page, 'Charts')).toBeInViewport({ ratio: 1 });

  await button(page, 'Lose next ack').click();
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');
  await expect(counter(page, 'retries')).toHaveText('1 retry');

  await expect(guide).toContainText('switch to Idempotent');
  await choose(page, 'Idempotent');
  await button(page, 'Lose next ack').click();
  await expect(counter(page, 'deduplicated')).toHaveText('1 deduplicated');
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');

  await expect(guide).toContainText('switch to At most once');
  await choose(page, 'At most once');
  await button(page, 'Lose next ack').hover();
  await expect(page.getByRole('tooltip')).toContainText('With acks=0 the broker sends no answer');
  await button(page, 'Lose next request').click();
  await expect(counter(page, 'lost')).toHaveText('1 lost');
  await expect(guide).toContainText('the producer never knew');

  await stop(page);
  await expect(verdict(page)).toHaveText(
    /^(\d+) transfers sent, \1 in the log: transfer \d+ was lost unnoticed \(−100\sEUR\), transfer \d+ was stored twice \(\+100\sEUR\)$/,
  );
  await expect(answer(page, 'ledger')).toHaveText('not tested');
  await expect(counter(page, 'failed')).toHaveText('0 failed');

  const sentence = await verdict(page).textContent();
  await button(page, 'Run again').click();
  await expect(button(page, 'Provisional')).toBeVisible();
  await judged(page);
  await expect(verdict(page)).toHaveText(sentence);
});
