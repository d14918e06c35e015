import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { configNamed } from '../support/configs';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';
import { button } from './lab-page';

const open = browserSuite();

const region = (page, name) => page.getByRole('region', { name });
const editor = (page) => page.getByRole('textbox', { name: 'Configuration' });
const view = (page) => page.locator('[data-file]');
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
  await expect(view(page)).toContainText('acks: all');
  await expect(page.locator('[data-phase=judged]')).toHaveCount(0);

  await page.getByRole('radio', { name: 'Outage' }).click();
  await prove(page);
  await expect(region(page, 'As configured: 2.5 min away')).toContainText('transfer 10');
  await expect(region(page, 'With the fix: 3 min away')).toContainText('stored once');
});

test('a consumer is judged, loses a transfer in a real run, and is fixed', async () => {
  const page = await open('/check');
  await button(page, 'Consumer in Python').click();
  await expect(guarantee(page)).toHaveText('Can lose');
  await expect(view(page).locator('.bg-marker-fill')).toContainText([
    'auto.offset.reset',
    'enable.auto.commit',
  ]);
  await prove(page);
  await expect(region(page, 'As configured')).toContainText('transfer 4');
  await expect(region(page, 'With the fix')).not.toContainText('transfer 4');
  await expect(region(page, 'Smallest fix')).toContainText('This needs code too');
  await expectNoSeriousFinding(page);
  await button(page, 'Apply and check again').click();
  await expect(guarantee(page)).toHaveText('At least once');
  await expect(region(page, 'When it commits')).toContainText('acklab trial');

  await button(page, 'Clear').click();
  await button(page, 'Spring Boot').click();
  await page.getByRole('radio', { name: 'Consumer At least once' }).click();
  await page.getByRole('radio', { name: 'New group' }).click();
  await button(page, 'Apply and check again').click();
  await expect(view(page)).toContainText('auto-offset-reset: earliest');
  await expect(page.getByRole('radio', { name: 'New group' })).toHaveCount(0);
});

test('what the file leaves open can be answered, and what cannot be judged is said plainly', async () => {
  const page = await open('/check');
  await choose(page, '08');
  await expect(guarantee(page)).toHaveText('Unknown');
  await page.getByLabel('STOCK_ACKS').fill('all');
  await page.keyboard.press('Enter');
  await expect(guarantee(page)).toHaveText('Idempotent');
  await page.getByLabel('Version', { exact: true }).selectOption('3.0.0');
  await expect(guarantee(page)).toHaveText('At least once');

  await choose(page, '07');
  await button(page, 'perf').click();
  await expect(guarantee(page)).toHaveText('At most once');
  await choose(page, '20');
  await page.getByRole('combobox', { name: 'Producer' }).selectOption('1');
  await expect(guarantee(page)).toHaveText('Transactional');

  await choose(page, '03');
  await expect(guarantee(page)).toHaveText('Refused');
  await expect(button(page, 'Run the proof')).toHaveCount(0);
  await choose(page, '24');
  await expect(guarantee(page)).toHaveText('At least once');
  await page.locator('input[type=file]').last().setInputFiles('docs/images/lab.png');
  await expect(page.getByRole('main')).toContainText('This is a binary file');
});

const upload = (page, files) =>
  page
    .locator('input[type=file]')
    .last()
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: 'text/plain',
        buffer: Buffer.from(text),
      })),
    );

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

test('several files and several profiles are read together', async () => {
  const page = await open('/check');
  await upload(page, {
    'application-eu.yml': 'spring.config.activate.on-profile: prod\nspring.kafka.producer.acks: 1\n',
    'notes.yml': 'a: b\n',
    'application.yml': 'spring.kafka.producer.acks: all\n',
  });
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Not read: notes.yml');
  await upload(page, { 'application-prod.yml': 'server.port: 80\n' });
  await button(page, 'prod').click();
  await expect(button(page, 'prod')).toHaveAttribute('aria-pressed', 'true');
  await expect(guarantee(page)).toHaveText('Idempotent');
  await button(page, 'eu').click();
  await expect(guarantee(page)).toHaveText('No guarantee');
  await expect(region(page, 'Deciding settings')).toContainText('application-eu.yml, line 2');
  await expectNoSeriousFinding(page);
  expect(String(await saved(page, 'Export report'))).toMatch(/Profiles: prod, eu.*application-eu.yml/s);

  await button(page, 'Apply and check again').click();
  await expect(guarantee(page)).toHaveText('Idempotent');
  await page.getByRole('radio', { name: '-eu.yml' }).click();
  await expect(view(page)).toContainText('acks: all');
});

test('the cloud platform, imports and the framework’s release can be switched', async () => {
  const page = await open('/check');
  await upload(page, {
    'a.yml':
      'spring.kafka.producer.acks: 1\n---\nspring.config.activate.on-cloud-platform: kubernetes\nspring.kafka.producer.acks: all\n',
  });
  await expect(guarantee(page)).toHaveText('No guarantee');
  await page.getByLabel('Cloud platform').selectOption('kubernetes');
  await expect(guarantee(page)).toHaveText('Idempotent');

  await upload(page, { 'b.yml': 'spring.config.import: "configserver:"\nspring.kafka.producer.acks: 0\n' });
  await expect(guarantee(page)).toHaveText('Unknown');
  await page.getByLabel('Settings from spring.config.import').selectOption('left out');
  await expect(guarantee(page)).toHaveText('At most once');

  await choose(page, '25');
  await expect(region(page, 'Why it is unknown')).toContainText('acklab proxy');
  await expectNoSeriousFinding(page);
  expect(String(await saved(page, 'Export report'))).toMatch(
    /Before 5.0.2: No guarantee.*From 5.0.2: Idempotent/s,
  );
  await page.getByRole('button', { name: /From 5.0.2: Idempotent/ }).click();
  await expect(guarantee(page)).toHaveText('Idempotent');
  await page.getByLabel('Release of the framework').selectOption({ label: 'Before 5.0.2: No guarantee' });
  await expect(guarantee(page)).toHaveText('No guarantee');
});

test('a password typed in the middle of a file stays there, can be undone, and is hidden again', async () => {
  const scripts = [];
  const prepare = async (fresh) =>
    fresh.on('response', (response) => scripts.push(response.text().catch(() => '')));
  const hasEditor = async () => (await Promise.all(scripts)).some((text) => text.includes('cm-gutters'));
  const page = await open('/check', { prepare });
  const text = (typed) => `\uFEFFspring:\r\n  kafka:\r\n${typed}    producer:\r\n      acks: 1\r\n`;
  await upload(page, { 'a.yml': text('') });
  await expect(guarantee(page)).toHaveText('No guarantee');
  expect(await hasEditor()).toBe(false);

  await button(page, 'Edit').press('Enter');
  await expect(editor(page)).toBeFocused();
  expect(await hasEditor()).toBe(true);
  await expect(page.locator('.cm-lineNumbers')).toContainText('12345');
  for (const key of ['ArrowDown', 'ArrowDown', 'Home']) await page.keyboard.press(key);
  await page.keyboard.type('password: hunter2');
  await page.keyboard.press('Enter');
  await expect(editor(page).locator('.cm-line').nth(2)).toHaveText('    password: hunter2');
  await expectNoSeriousFinding(page);

  await button(page, 'Apply and check again').click();
  await expect(editor(page)).toContainText('acks: all');
  await editor(page).press('ControlOrMeta+z');
  await expect(guarantee(page)).toHaveText('No guarantee');

  await page.keyboard.press('Tab');
  await expect(button(page, 'Hide')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(view(page)).toContainText('password: ••••••');
  expect(await page.content()).not.toMatch(/unter2/);
  expect(String(await saved(page, 'Save the whole file: a.yml'))).toBe(text('    password: hunter2\r\n'));
});

test('the fixed file is copied and saved whole, and its secret is not in the report', async () => {
  const page = await open('/check', { permissions: ['clipboard-read'] });
  const name = 'password-in-report.yml';
  await upload(page, { [name]: readFileSync(`tests/fixtures/configs/secrets/${name}`) });
  const fixed = String(await saved(page, `Save the fixed file: ${name}`));
  expect(fixed).toMatch(/^spring:.*acks: all.*"\$ummerTime2024"/s);
  await button(page, `Copy the fixed file: ${name}`).click();
  await expect(button(page, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(fixed);
  const report = String(await saved(page, 'Export report'));
  expect(report).toMatch(/acks: all.*ssl.key.password: &quot;••••••/);
  expect(report + (await page.content())).not.toContain('ummer');
});

test('a proof cannot begin before the server has said whether it can run the file’s own client', async () => {
  let answer = () => {};
  const answered = new Promise<void>((resolve) => (answer = resolve));
  let isAsked = false;
  const page = await open('/check', {
    tolerate: /WebSocket/,
    prepare: async (page) => {
      await page.routeWebSocket(/socket\.io/, (socket) => socket.close());
      await page.route(/socket\.io/, async (route) => {
        if (route.request().postData()?.includes('"clients"')) {
          isAsked = true;
          await answered;
        }
        await route.continue();
      });
    },
  });
  await button(page, 'Spring Boot').click();
  await expect.poll(() => isAsked).toBe(true);
  await expect(button(page, 'Run the proof')).toBeDisabled({ timeout: 1 });
  answer();
  await prove(page);
});
