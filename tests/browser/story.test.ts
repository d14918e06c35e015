import { test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { labLink } from '@/lib/features/keep/link';
import { browserSuite, expect } from './harness';
import { button, choose, count, counter, judged, picture, sendsMore, stop, verdict } from './lab-page';

const open = browserSuite();

const LOST_ACK = labLink(
  parseScenario({ application: { messages: 4 }, faults: [{ kind: 'lose-ack', message: 3 }] }),
);

async function lostAck(options) {
  const page = await open(LOST_ACK, options);
  await button(page, 'Run 4 transfers').click();
  await judged(page);
  return page;
}

test('the first anomaly tells its story, and one change cures it', async () => {
  const page = await lostAck({ viewport: { width: 1280, height: 720 } });
  const story = picture(page, 'Story');
  await expect(story.getByRole('heading', { level: 2 })).toHaveText('Story of message 3');
  await expect(story.getByRole('listitem').nth(4)).toContainText(/It is stored again.*offset 3/);
  const overflow = (main) => [main.scrollHeight - main.clientHeight, main.scrollWidth - main.clientWidth];
  expect(await page.locator('main').evaluate(overflow)).toEqual([0, 0]);

  await button(page, 'Rerun with the same faults').click();
  await expect(story.locator('[data-side=after]')).toHaveText('each stored once');
  await expect(story.locator('[data-side=before]')).toContainText('transfer 3 was stored twice');
  await expect(story).toContainText('The broker drops the repeat');

  await picture(page, 'Partition log').getByTitle('m1: Stored').click();
  await expect(story).toContainText('Story of message 1');
  await button(page, 'Back to the run before').click();
  await expect(verdict(page)).toContainText('stored twice');
});

test.each(['en-GB', 'de-DE'])(
  'the story of a duplicate fits a projector above its cure, in %s',
  async (locale) => {
    const page = await open(LOST_ACK, { locale, viewport: { width: 1280, height: 720 } });
    await button(page, /^(Run 4 transfers|4 Überweisungen ausführen)$/).click();
    await expect(page.getByText('enable.idempotence=true')).toBeVisible();
    const steps = page.locator('div:has(> ol > li > button)');
    await expect.poll(() => steps.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  },
);

test('keys, steps and the slider move the playhead, and counters and pictures follow', async () => {
  const page = await lostAck();
  const current = picture(page, 'Story').locator('[aria-current=step]');
  await page.keyboard.press('PageUp');
  await page.keyboard.press('ArrowLeft');
  await expect(current).toContainText('It is stored again');
  await expect(counter(page, 'duplicated')).toHaveText(/^1/);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await expect(current).toContainText('The ack is lost');
  await expect(verdict(page)).toContainText('3 transfers sent, 3 in the log');
  await expect(counter(page, 'retries')).toHaveText(/^0/);
  await expect(picture(page, 'Message flow').locator('[data-event=dropped]')).toHaveCount(1);
  await expect(picture(page, 'Partition log')).not.toContainText('m4');
  await page.keyboard.press('PageDown');
  await expect(counter(page, 'retries')).toHaveText(/^1/);

  await page.getByRole('slider').fill('0');
  await expect(counter(page, 'sent')).toHaveText(/^0/);
  await page.getByRole('radio', { name: '0.1×' }).click();
  await button(page, 'Play back').click();
  await judged(page);
  await expect(picture(page, 'Partition log')).toContainText('m4');
});

test('a held request is shown decoded, and the choice is recorded as a fault', async () => {
  const page = await open();
  await choose(page, 'Idempotent');
  await button(page, 'Start transfers').click();
  await sendsMore(page, 1);
  await button(page, 'Hold next request').click();
  const held = picture(page, 'Held at the proxy');
  await expect(held).toContainText(/Produce.*sequence\d/);
  const [, message, sequence] = /m(\d+).*sequence(\d+)/.exec(await held.textContent());
  expect(Number(sequence)).toBe(message - 1);
  await expect(held.getByRole('timer')).toContainText('timeout has run out');
  await button(page, 'Lose its ack').click();
  await expect(counter(page, 'deduplicated')).toHaveText(/^1/);
  await expect(picture(page, 'Recorded in this run')).toContainText(`Lose the ack of message ${message}`);

  await button(page, 'Pause the picture').click();
  const paused = await count(page, 'sent');
  const slider = page.getByRole('slider');
  const end = Number(await slider.getAttribute('max'));
  await expect.poll(async () => Number(await slider.getAttribute('max'))).toBeGreaterThan(end + 1000);
  expect(await count(page, 'sent')).toBe(paused);
  await button(page, 'Back to live').click();
  await expect.poll(() => count(page, 'sent')).toBeGreaterThan(paused);
  await stop(page);
  await expect(picture(page, 'Story')).toContainText('A breakpoint holds the request');
});

test('the code follows the settings', async () => {
  const page = await open('/', { permissions: ['clipboard-read', 'clipboard-write'] });
  await choose(page, 'Transactional');
  await button(page, 'Code').click();
  await expect(picture(page, 'producer.mjs')).toContainText('transactionalId: "transfers"');
  await page.getByRole('dialog').getByRole('radio', { name: 'Java' }).click();
  await picture(page, 'producer.properties').getByRole('button', { name: 'Copy' }).click();
  await expect(button(page, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('transactional.id=transfers\n');
});
