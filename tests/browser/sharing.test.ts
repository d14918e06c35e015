import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { readScenario } from '@/lib/core/scenario/read';
import { labLink, readLink } from '@/lib/features/keep/link';
import { browserSuite, expect } from './harness';
import { button, historyRows, judged, openHistory, picture, saved, verdict } from './lab-page';

const open = browserSuite();

const sample = (name) => readFileSync(`tests/fixtures/stored/${name}`, 'utf8');
const linkTo = (title) =>
  labLink(parseScenario({ title, application: { messages: 4 }, faults: [{ kind: 'lose-ack', message: 3 }] }));
const editor = (page) => page.getByRole('textbox', { name: 'Scenario as YAML' });
const notice = (page) => page.getByRole('main').getByRole('status').last();

async function run(page) {
  await button(page, /^Run \d transfers$/).click();
  await judged(page);
}

function chooseFile(page, text) {
  return page
    .locator('input[type=file]')
    .setInputFiles({ name: 'file', mimeType: 'text/plain', buffer: Buffer.from(text) });
}

test('a shared link starts nothing, and gives a fresh browser the same verdict', async () => {
  const page = await open();
  await button(page, 'Open').click();
  await editor(page).fill('application: { messages: 6 }\nfaults: [{ kind: lose-ack, probability: 0.4 }]');
  await button(page, 'Apply').click();
  await run(page);
  await button(page, 'Share').click();
  const fresh = await open(await page.getByRole('textbox', { name: 'Link to this scenario' }).inputValue());
  await expect(fresh.getByText('ready to run')).toBeVisible();
  await expect(fresh.locator('[data-phase]')).toHaveAttribute('data-phase', 'empty');
  await run(fresh);
  await expect(verdict(fresh)).toContainText('stored');
  await expect(verdict(fresh)).toHaveText(await verdict(page).textContent());
  await button(fresh, 'Share').click();
  const yaml = await saved(page, /^Scenario/);
  expect(yaml).toMatch(/duplicated: \[\d/);
  expect(await saved(fresh, /^Scenario/)).toBe(yaml);
});

test('what timing decides is said, and left open in the link, the file and the report', async () => {
  const page = await open(labLink(readScenario(readFileSync('tests/fixtures/runs/varies.yaml', 'utf8'))));
  await button(page, 'Run 10 transfers').click();
  await judged(page);
  await button(page, 'Share').click();
  await expect(page.locator('[data-repeat]')).toContainText(/Timing decides log.duplicated.*20 orders/);
  const file = readScenario(await saved(page, /^Scenario/));
  expect(file.expect.log.duplicated).toBe('any');
  expect(readLink(await page.getByRole('textbox', { name: 'Link to this scenario' }).inputValue())).toEqual(
    file,
  );
  expect(await saved(page, /^Report/)).toMatch(/duplicated: any.*Timing decides/s);
});

test('a title stays text in the page, the report and the CSV', async () => {
  const title = '=1+1 <img src=x onerror=alert(1)>';
  const page = await open(linkTo(title));
  await expect(notice(page)).toContainText(title);
  await run(page);
  await openHistory(page, 1);
  await expect(historyRows(page)).toContainText(title);
  await expect(page.locator('img')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await button(page, 'Share').click();
  expect(await saved(page, /^Events/)).toContain(`,"'${title}",`);
  const report = await saved(page, /^Report/);
  await page.goto('about:blank');
  await page.setContent(report);
  await expect(page.getByText(title, { exact: true })).toBeVisible();
  await expect(page.locator('img')).toHaveCount(0);
});

test('recordings and the history go from one browser to another', async () => {
  const page = await open(linkTo('mine'));
  await run(page);
  await button(page, 'Share').click();
  const recording = await saved(page, /^Recording/);
  await page.reload();
  await openHistory(page, 1);
  const exported = await saved(page, 'Export');

  const other = await open();
  await button(other, 'Open').click();
  await chooseFile(other, recording);
  await expect(picture(other, 'Story')).toContainText('The ack is lost');
  for (const [text, added] of [
    [exported, '1 run was'],
    [exported, '0 runs were'],
    [sample('history-1.json'), '1 run was'],
  ]) {
    await button(other, 'Open').click();
    await chooseFile(other, text);
    await expect(notice(other)).toContainText(added);
  }
  await openHistory(other, 2);
  await historyRows(other)
    .getByRole('button', { name: /^Überweisung/ })
    .click();
  await expect(verdict(other)).toContainText('transfer 2 was booked twice');
});

test('what cannot be opened gets a clear message, and changes nothing', async () => {
  const page = await open(linkTo('mine'));
  await run(page);
  await page.goto(linkTo('other').slice(0, -20));
  await expect(notice(page)).toContainText('The link is cut off');
  await button(page, 'Open').click();
  const alert = page.getByRole('dialog').getByRole('alert');
  await chooseFile(page, sample('recording-1.json').replace('"leg":"answer"', '"leg":7'));
  await expect(alert).toContainText(/recording is damaged.*event \d+: leg/);
  await chooseFile(page, sample('recording-1.json').replace('"eventsVersion":1', '"eventsVersion":99'));
  await expect(alert).toContainText('newer acklab');
  await expect(editor(page)).toContainText('title: mine');
  await editor(page).fill('producer:\n  ack: 1');
  await button(page, 'Apply').click();
  await expect(alert).toContainText(/Line 2.*Did you mean “acks”/);
  await page.keyboard.press('Escape');
  await expect(verdict(page)).toContainText('transfer 3 was stored twice');
  await button(page, 'Open').click();
  await expect(editor(page).locator('.cm-line')).toHaveText(['producer:', '  ack: 1']);

  await editor(page).fill(sample('link-1.txt').replace('127.0.0.1:3000', 'elsewhere.example'));
  await button(page, 'Apply').click();
  await expect(button(page, 'Run 3 transfers')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(button(page, 'Run 4 transfers')).toBeVisible();
});

test('full storage is reported, and costs no earlier run', async () => {
  // Chromium remembers how much room it last found, so the quota is lowered before the first write.
  const page = await open(linkTo('small'));
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(page.url()).origin,
    quotaSize: 240_000,
  });
  await run(page);
  await openHistory(page, 1);
  await page.keyboard.press('Escape');
  await page.goto(labLink(parseScenario({ application: { messages: 1500 } })));
  await button(page, 'Run 1,500 transfers').click();
  await expect(notice(page)).toContainText('storage is full', { timeout: 40_000 });
  await openHistory(page, 1);
  await page.keyboard.press('Escape');
  await button(page, 'Share').click();
  expect(JSON.parse(await saved(page, /^Recording/)).scenario.application.messages).toBe(1500);
});

test('Compare saves its report', async () => {
  const page = await open('/compare');
  await button(page, 'Run all four').click();
  const report = await saved(page, 'Report');
  expect(report).toMatch(/At most once.*lost.*At least once.*stored twice.*Idempotent.*each stored once/);
});
