import { test } from 'vitest';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';
import {
  button,
  choose,
  counter,
  historyRows,
  judged,
  linkTo,
  openHistory,
  picture,
  sendsMore,
  skipTo,
  type,
  unfold,
  verdict,
} from './lab-page';

const open = browserSuite();
const LOST_ACK = { application: { messages: 4 }, faults: [{ kind: 'lose-ack', message: 3 }] };

async function withVerdict() {
  const page = await open(linkTo(LOST_ACK));
  await button(page, 'Run 4 transfers').click();
  await judged(page);
  return page;
}

/** A recording is written a moment after it is shown. Transactions take turns, so this one waits for it. */
async function reload(page) {
  await page.evaluate(
    () =>
      new Promise((done) => {
        indexedDB.open('acklab-shown').onsuccess = ({ target }) => {
          target.result.transaction('recordings').objectStore('recordings').count().onsuccess = done;
        };
      }),
  );
  await page.reload();
}

test('a stream that gives way is judged and kept, and Undo shows it with its settings', async () => {
  const page = await withVerdict();
  await choose(page, 'Idempotent');
  await button(page, 'Start transfers').click();
  await expect(counter(page, 'deduplicated')).toHaveText('1 deduplicated');
  await openHistory(page, 1);
  await historyRows(page).getByRole('button').first().click();
  await expect(verdict(page)).toContainText('transfer 3 was stored twice');
  await expect(page.getByText('goes into the history with its verdict')).toBeVisible();
  await expectNoSeriousFinding(page);
  await openHistory(page, 2);
  await expect(historyRows(page).first()).toContainText('Idempotent: each once');
  await button(page, 'Undo').click();
  await expect(verdict(page)).toContainText('each stored once');
  await expect(page.getByRole('radio', { name: 'Idempotent' })).toBeChecked();
});

test('a stream gives way to Compare’s column too, which a reload brings back', async () => {
  const page = await open();
  await button(page, 'Start transfers').click();
  await sendsMore(page, 1);
  await page.getByRole('link', { name: 'Compare' }).click();
  await button(page, 'Run all four').click();
  await skipTo(page, 'Same 2 faults');
  await picture(page, 'At most once').getByRole('link', { name: 'Open in Lab' }).click();
  await openHistory(page, 2);
  await reload(page);
  await expect(verdict(page)).toContainText('10 transfers sent, 9 in the log');
});

test('Before and After, and a run from the history, outlast a reload', async () => {
  const page = await withVerdict();
  await button(page, /^Rerun/).click();
  await expect(page.locator('[data-side=after]')).toContainText('each stored once');
  await reload(page);
  await expect(page.locator('[data-side=before]')).toContainText('stored twice');
  await expect(page.locator('[data-side=after]')).toContainText('each stored once');
  await openHistory(page, 2);
  await historyRows(page).last().getByRole('button').first().click();
  await expect(verdict(page)).toContainText('stored twice');
  await reload(page);
  await expect(verdict(page)).toContainText('stored twice');
  await expect(page.locator('[data-side]')).toHaveCount(0);
});

test('a deleted run comes back with Undo, and not with a reload', async () => {
  const page = await withVerdict();
  await openHistory(page, 1);
  await button(page, /^Delete the run/).click();
  await expect(historyRows(page)).toHaveCount(0);
  await button(page, 'Undo').click();
  await expect(historyRows(page)).toHaveCount(1);
  await button(page, /^Delete the run/).click();
  await expect(historyRows(page)).toHaveCount(0);
  await reload(page);
  await judged(page);
  await openHistory(page, 0);
});

test('Compare takes removals back in turn, results and all, and keeps a column that breaks a rule', async () => {
  const page = await open('/compare');
  await button(page, 'Run all four').click();
  await skipTo(page, 'Same 2 faults, 4 set-ups');
  await button(page, 'Remove: Lose the ack of message 6').click();
  await button(page, 'Edit Transactional').click();
  await button(page, 'Remove Transactional').click();
  await button(page, 'Undo').click();
  await expect(picture(page, 'Transactional')).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(verdict(page)).toContainText('Same 2 faults, 4 set-ups');

  await button(page, 'Remove: Lose the ack of message 6').click();
  await button(page, 'Edit Idempotent').click();
  await unfold(page, 'Producer');
  await type(page, 'retries', 0);
  await expect(button(page, 'Undo')).toHaveCount(0);
  await page.reload();
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    'Idempotence needs at least one retry',
  );
  await expect(button(page, /^Remove: /)).toHaveCount(1);
});

test('a slide’s matrix joins the user’s own rows, and a fix can be undone', async () => {
  const page = await open('/what-if');
  await button(page, 'Configurations').click();
  await page.getByRole('dialog').getByRole('button', { name: /Lab/ }).click();
  await page.getByRole('link', { name: 'Present' }).click();
  await button(page, 'Use a sample').click();
  await button(page, 'What if').click();
  await page.getByRole('link', { name: 'Open in What-if' }).click();
  await expect(page.getByRole('table', { name: /fault/i }).getByRole('rowheader')).toHaveText([
    /./,
    /With the fix/,
    /unique id/,
    /Lab/,
  ]);

  await page.getByRole('link', { name: 'Check a config' }).click();
  await expect(button(page, 'Export report')).toBeVisible();
  const before = await verdict(page).textContent();
  await button(page, /^Apply/).click();
  await expect(verdict(page)).not.toHaveText(before);
  await button(page, 'Undo').click();
  await expect(verdict(page)).toHaveText(before);
});
