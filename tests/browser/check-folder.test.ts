import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { CANARY } from '../support/configs';
import { BANK, writeTree } from '../support/repository';
import { scratchFolder } from '../support/scratch';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';
import { button } from './lab-page';

const open = browserSuite();

const bank = (files = BANK) => writeTree(join(scratchFolder(), 'bank'), files);
const services = (page) => page.getByRole('rowheader');
const guarantee = (page) => page.locator('[data-guarantee]').first();
const GRAVEST_FIRST = ['mailer', 'payments', 'reports', 'ledger', 'audit'];

/** As from a file manager: a page's own script cannot make a folder's entry. */
async function drop(page, folder) {
  await expect(button(page, 'Choose a folder')).toBeVisible();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  await expect(async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await browser.send('Input.dispatchDragEvent', { type, x: 700, y: 400, data });
    await expect(button(page, 'Close the folder')).toBeVisible({ timeout: 2000 });
  }).toPass();
}

test('a dropped folder becomes a table whose answers open their files, and nothing of it leaves the page', async () => {
  const page = await open('/check');
  const sent = [];
  page.on('request', (request) => sent.push(request.url(), request.postData()));
  await drop(page, bank());
  await expect(services(page)).toHaveText(GRAVEST_FIRST);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('2 services can lose a message');
  await page.getByText('5 files or folders were skipped').click();
  await expect(page.getByText('dump.log: too large')).toBeVisible();
  await expectNoSeriousFinding(page);

  await page.getByRole('button', { name: 'No guarantee in profile prod' }).click();
  await expect(guarantee(page)).toHaveText('No guarantee');
  expect(await page.content()).not.toContain(CANARY);
  await button(page, 'All services').click();
  await page.getByRole('button', { name: 'Can lose' }).click();
  await expect(guarantee(page)).toHaveText('Can lose');
  expect(await page.content()).not.toContain(CANARY);
  expect(sent.join()).not.toMatch(new RegExp(`${CANARY}|mailer`));

  await button(page, 'All services').click();
  await button(page, 'Close the folder').click();
  await expect(button(page, 'Spring Boot')).toBeVisible();
});

test('a chosen folder gives the same table, and a long one is shown in parts', async () => {
  const page = await open('/check');
  const choose = (folder) => page.locator('input[webkitdirectory]').setInputFiles(folder);
  await drop(
    page,
    bank(Object.fromEntries(Array.from({ length: 130 }, (_, n) => [`${n}.properties`, 'acks=1\n']))),
  );
  await expect(services(page)).toHaveCount(100);
  await button(page, 'Show 30 more services').click();
  await expect(services(page)).toHaveCount(130);
  await choose(bank());
  await expect(services(page)).toHaveText(GRAVEST_FIRST);
  await choose(bank({ 'notes.txt': readFileSync('LICENSE') }));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(
    'No Kafka client was found in this folder',
  );
});
