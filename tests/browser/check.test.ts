import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { CANARY, configNamed } from '../support/configs';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';
import { button } from './lab-page';

const open = browserSuite();

const region = (page, name) => page.getByRole('region', { name });
const editor = (page) => page.getByRole('textbox', { name: 'Configuration' });
const guarantee = (page) => page.locator('[data-guarantee]');
const choose = (page, name) => page.locator('input[type=file]').last().setInputFiles(configNamed(name).path);

async function prove(page) {
  await button(page, 'Run the proof').click();
  await expect(page.locator('[data-phase=judged]')).toHaveCount(2);
}

test('a sample is judged, broken by a real run, fixed, and judged again', async () => {
  const page = await open('/check');
  await button(page, 'Spring Boot').click();
  await expect(guarantee(page)).toHaveText('No guarantee');
  await expect(region(page, 'Deciding settings')).toContainText(
    'enable-idempotence never reaches the client',
  );
  await prove(page);
  await expect(region(page, 'As configured')).toContainText('100 EUR');
  await expect(region(page, 'As configured')).toContainText('transfer 4');
  await expect(region(page, 'With the fix')).toContainText('stored once');
  await expect(region(page, 'Deciding settings')).toContainText(
    'spring.kafka.producer.properties.enable.idempotence',
  );
  expect(await region(page, 'Deciding settings').textContent()).not.toContain('\u200b');
  await expectNoSeriousFinding(page);

  await button(page, 'Apply and check again').click();
  await expect(guarantee(page)).toHaveText('Idempotent');
  await expect(editor(page)).toHaveValue(/acks: all/);
  await expect(page.locator('[data-phase=judged]')).toHaveCount(0);

  await page.getByRole('radio', { name: 'Outage' }).click();
  await prove(page);
  await expect(region(page, 'As configured: 2.5 min away')).toContainText('transfer 10');
  await expect(region(page, 'With the fix: 3 min away')).toContainText('stored once');
});

test('what the file leaves open can be answered, and what cannot be judged is said plainly', async () => {
  const page = await open('/check');
  await choose(page, '08');
  await expect(guarantee(page)).toHaveText('Unknown');
  await page.getByLabel('STOCK_ACKS').fill('all');
  await page.keyboard.press('Enter');
  await expect(guarantee(page)).toHaveText('Idempotent');
  await page.getByLabel('Version').selectOption('3.0.0');
  await expect(guarantee(page)).toHaveText('At least once');

  await choose(page, '07');
  await page.getByLabel('Profile').selectOption('perf');
  await expect(guarantee(page)).toHaveText('At most once');
  await choose(page, '20');
  await page.getByRole('combobox', { name: 'Producer' }).selectOption('1');
  await expect(guarantee(page)).toHaveText('Transactional');

  await choose(page, '03');
  await expect(guarantee(page)).toHaveText('Refused');
  await expect(button(page, 'Run the proof')).toHaveCount(0);
  await choose(page, '24');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('a consumer, but no producer');
  await page.locator('input[type=file]').last().setInputFiles('docs/images/lab.png');
  await expect(page.getByRole('main')).toContainText('This is a binary file');
});

/** Notes the secret if it is in the page at any frame, before that frame is drawn. */
function watchFrames(secret) {
  const look = () => {
    const typed = [...document.querySelectorAll('textarea')].map(({ value }) => value).join();
    if ((typed + document.documentElement?.outerHTML).includes(secret)) window.secretWasDrawn = true;
    requestAnimationFrame(look);
  };
  window.secretWasDrawn = false;
  look();
}

const WAYS_IN = {
  '01': (page, text) => editor(page).fill(text),
  16: async (page, text) => {
    await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await editor(page).press('ControlOrMeta+a');
    await editor(page).press('ControlOrMeta+v');
  },
  'connect-curl': async (page, text) => {
    const dataTransfer = await page.evaluateHandle((dropped) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([dropped], 'create.sh'));
      return transfer;
    }, text);
    await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  },
  'dotnet-two': (page) => choose(page, 'dotnet-two'),
};

test('a secret reaches no screen, request, socket message, link, storage or report', async () => {
  const sent = [];
  const hosts = new Set();
  const page = await open('/check', {
    permissions: ['clipboard-read', 'clipboard-write'],
    async prepare(fresh) {
      await fresh.addInitScript(watchFrames, CANARY);
      fresh.on('request', (request) => {
        hosts.add(new URL(request.url()).hostname);
        sent.push(request.url(), request.postData(), JSON.stringify(request.headers()));
      });
      fresh.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(String(payload))));
    },
  });
  const kept = [];
  for (const [name, enter] of Object.entries(WAYS_IN)) {
    const { text } = configNamed(name);
    expect(text).toContain(CANARY);
    await enter(page, text);
    await expect(editor(page)).toHaveValue(/••••••/);
    await prove(page);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export report').click(),
    ]);
    const report = readFileSync(await download.path(), 'utf8');
    expect(report).toContain('Proof: Smallest fault');
    expect(report).toContain('stored once');
    kept.push(
      report,
      page.url(),
      await page.evaluate(() => JSON.stringify([sessionStorage, [...document.links].map(String)])),
    );
    await button(page, 'Clear').click();
  }
  kept.push(JSON.stringify(await page.context().storageState({ indexedDB: true })));

  expect(sent.join()).toContain('enable.idempotence');
  expect([...sent, ...kept].join()).not.toMatch(new RegExp(`${CANARY}|example\\.com`));
  expect([...hosts].filter((host) => !['127.0.0.1', 'localhost', ''].includes(host))).toEqual([]);
  expect(await page.evaluate(() => window.secretWasDrawn)).toBe(false);
});
