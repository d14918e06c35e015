import { test } from 'vitest';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';
import {
  button,
  choose,
  count,
  counter,
  judged,
  picture,
  planFault,
  sendsMore,
  skipTo,
  type,
  unfold,
  verdict,
} from './lab-page';

const open = browserSuite();
const SKIP = 'Skip to the verdict';

async function openWith(application) {
  const page = await open();
  await unfold(page, 'Application');
  for (const [setting, value] of Object.entries(application)) await type(page, setting, value);
  return page;
}

test('a played run takes a press, outlasts a reload, and skips to its verdict', async () => {
  const page = await openWith({ messages: 500 });
  await button(page, 'Run 500 transfers').click();
  await sendsMore(page, 1);
  await button(page, 'Lose next ack').click();
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');
  await page.reload();
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');
  expect(await count(page, 'sent')).toBeLessThan(500);
  await button(page, SKIP).click();
  await judged(page);
  await expect(verdict(page)).toContainText('500 transfers sent, 501 in the log');
  await expect(page.getByRole('main')).toContainText('simulated time');
  await expect(button(page, SKIP)).toHaveCount(0);
});

test('a held request of a played run counts down, times out and is decided', async () => {
  const page = await openWith({ messages: 100 });
  await unfold(page, 'Producer');
  await type(page, 'request.timeout.ms', 2000);
  await button(page, 'Run 100 transfers').click();
  await button(page, 'Hold next request').click();
  await expect(page.getByRole('timer')).toContainText('The client gives up in');
  await expect(page.getByRole('timer')).toContainText('timeout has run out');
  await button(page, 'Let it pass').click();
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');
  await button(page, 'Stop and judge').click();
  await judged(page);
  expect(await count(page, 'sent')).toBeLessThan(100);
});

test('ten idle minutes are folded and labelled: live, on the charts and in playback', async () => {
  const page = await openWith({ messages: 3, intervalMs: 600_000 });
  const label = page.locator('[data-folded-wait]');
  await button(page, 'Run 3 transfers').click();
  await expect(label).toHaveText('A wait of 10 min, shortened');
  await judged(page);
  await expect(label).toHaveCount(0);
  await expect(page.locator('[data-chart=retries] [data-fold] text')).toHaveText(['» 10 min', '» 10 min']);
  await button(page, 'Play back').click();
  await expect(label).toHaveText('A wait of 10 min, shortened');
  await judged(page);
});

test('two answers in one instant leave no mark behind in the flow', async () => {
  const page = await open();
  await button(page, 'Add fault').click();
  await page.getByRole('combobox', { name: 'Fault' }).selectOption('delay-ack');
  await type(page, 'message', 6);
  await type(page, 'ms', 2800);
  await button(page, 'Apply').click();
  await unfold(page, 'Producer');
  await type(page, 'request.timeout.ms', 2000);
  await planFault(page, 'lose-ack', 2);
  await button(page, 'Run 10 transfers').click();
  const flow = page.locator('[data-picture=flow]');
  await expect(flow).toContainText('Too late');
  await judged(page);
  await expect(flow).toContainText('zoomed to message 2');
  await expect(flow).not.toContainText('Too late');
});

test('the preview follows the settings, is never that of earlier ones, and is what the run gives', async () => {
  const page = await open();
  const preview = picture(page, 'Preview of the plan');
  await expect(preview).toContainText('Untested: no fault fires');
  await planFault(page, 'lose-ack', 3);
  await expect(preview).toContainText('transfer 3 was stored twice');
  await expectNoSeriousFinding(page);
  await choose(page, 'Idempotent');
  expect(await preview.textContent()).not.toContain('stored twice');
  await expect(preview).toContainText('each stored once');
  await expect(preview).not.toContainText('Untested');
  await choose(page, 'At most once');
  await expect(preview).toContainText('Untested: no fault fires');
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'empty');

  await choose(page, 'At least once');
  await button(page, 'Run 10 transfers').click();
  await expect(preview).toHaveCount(0);
  await judged(page);
  await expect(verdict(page)).toContainText('transfer 3 was stored twice');
  await unfold(page, 'Application');
  await type(page, 'messages', 5000);
  await expect(preview).toContainText('None for a plan this long');
});

test('Compare and a lesson skip too, and name the clock', async () => {
  const page = await open('/compare');
  await button(page, 'Run all four').click();
  await skipTo(page, 'Same 2 faults, 4 set-ups');
  await expect(page.getByRole('main')).toContainText('simulated time');

  await page.goto('/lessons#lost-ack');
  await button(page, 'Run').click();
  await button(page, SKIP).click();
  await judged(page);
  await expect(page.getByText(/KafkaJS .* · simulated time/)).toBeVisible();
});
