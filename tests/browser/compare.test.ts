import { test } from 'vitest';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';
import { button, choose, picture, unfold, verdict } from './lab-page';
import { unreadable } from './labels';

const open = browserSuite();

test('one fault plan goes through all four guarantees, and a column opens in the Lab', async () => {
  const page = await open('/compare', { viewport: { width: 1280, height: 720 } });
  await expect(verdict(page)).toHaveText('At-least-once or exactly-once?');
  await expect(page.getByRole('table')).toContainText('Does not cover');
  await button(page, 'Run all four').click();
  await expect(verdict(page)).toHaveText(
    'Same 2 faults, 4 set-ups: 1 loses money, 1 duplicates, 2 come through',
  );
  await expect(picture(page, 'At most once')).toContainText('transfer 3 was lost unnoticed');
  await expect(picture(page, 'At most once')).toContainText('With acks=0 there is no ack to hit');
  await expect(picture(page, 'At least once')).toContainText('transfer 6 was stored twice');
  await expect(picture(page, 'Idempotent')).toContainText('dropped the repeat');
  await expect(picture(page, 'Transactional')).toContainText('each stored once');
  await expectNoSeriousFinding(page);
  await page.getByRole('radio', { name: 'Sequence numbers' }).click();
  await expect(page.getByRole('heading', { name: 'Sequence numbers and retries' })).toBeInViewport();

  await picture(page, 'At least once').getByRole('link', { name: 'Open in Lab' }).click();
  await expect(verdict(page)).toContainText('10 transfers sent, 11 in the log: transfer 6 was stored twice');
  await expect(picture(page, 'Fault plan')).toContainText('Lose the ack of message 6');
});

test('two edited set-ups are compared, and what differs is highlighted', async () => {
  const page = await open('/compare');
  for (const name of ['Transactional', 'At most once']) {
    await button(page, `Edit ${name}`).click();
    await button(page, `Remove ${name}`).click();
    await page.keyboard.press('Escape');
  }
  await button(page, 'Edit Idempotent').click();
  await choose(page, 'At least once');
  await unfold(page, 'Topic');
  await page.getByRole('switch', { name: 'unclean.leader.election.enable' }).click();
  await page.keyboard.press('Escape');
  await expect(page.locator('[data-changed]')).toHaveText(['unclean.leader.election.enabletrue']);
  await expect(picture(page, 'B: At least once')).toBeVisible();

  await button(page, 'Run both').click();
  await expect(verdict(page)).toHaveText('Same 2 faults, 2 set-ups: 2 duplicate');
  await button(page, 'Remove: Lose the ack of message 6').click();
  await expect(page.getByText('Not run yet')).toHaveCount(2);
});

test('the second question compares the commit modes, and each question keeps its runs', async () => {
  const page = await open('/compare', { viewport: { width: 1280, height: 720 } });
  const ask = (name) => page.getByRole('radio', { name, exact: true }).click();
  await ask('Consumer');
  await expect(verdict(page)).toHaveText('When should the consumer commit?');
  await expect(page.getByRole('table')).toContainText('commit=batch');
  await button(page, 'Run all four').click();
  const tally = 'Same 2 faults, 4 set-ups: 1 loses money, 3 duplicate';
  await expect(verdict(page)).toHaveText(tally, { timeout: 60_000 });
  await expect(picture(page, 'Before booking')).toContainText(/transfer 4 was never booked/i);
  await expect(picture(page, 'Auto-commit').locator('[data-ledger]')).toContainText(/1,400.EUR booked/);
  await expect(page.locator('[data-picture=group]')).toHaveCount(4);
  expect(await unreadable(page, '[data-picture]')).toEqual([]);
  await expectNoSeriousFinding(page);

  await ask('Producer');
  await expect(page.getByText('Not run yet')).toHaveCount(4);
  await ask('Consumer');
  await page.reload();
  await expect(verdict(page)).toHaveText(tally);

  await button(page, 'Add a business id').click();
  await expect(page.getByText('Not run yet')).toHaveCount(4);
  await button(page, 'Undo').click();
  await expect(verdict(page)).toHaveText(tally);
  await picture(page, 'After booking').getByRole('link', { name: 'Open in Lab' }).click();
  await expect(verdict(page)).toContainText('transfer 4 was booked twice');
});
