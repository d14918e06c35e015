import { readFileSync } from 'node:fs';
import { onTestFinished, test } from 'vitest';
import { readScenario } from '@/lib/core/scenario/read';
import { SCOREBOARD } from '@/lib/features/scoreboard/shipped';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect, serve } from './harness';

const open = browserSuite();
const SLOW = { timeout: 90_000 };

const cell = (page, name) => page.locator(`[data-cell="${name}"]`);
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function saved(page, name) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name }).first().click();
  return readFileSync(await (await download).path(), 'utf8');
}

async function keepColumns(page, names) {
  await press(page, 'Faults');
  for (const box of await page.getByRole('checkbox').all()) {
    const label = await box.locator('..').textContent();
    await box.setChecked(names.includes(label));
  }
  await page.keyboard.press('Escape');
}

test('the matrix fills in unasked, is saved, tries a fix and opens a cell in the Lab', SLOW, async () => {
  const page = await open('/what-if');
  await keepColumns(page, ['Ack lost of message 3', 'Producer dies after ack/commit']);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/break 4 of 6 configurations/, SLOW);
  await expect(cell(page, 'at-most-once ack-lost')).toContainText('Not applicable');
  await expect(cell(page, 'transactional crash-after-commit')).toContainText('5 duplicated');

  await press(page, 'Export');
  await expectNoSeriousFinding(page);
  expect((await saved(page, 'Table as CSV')).trim().split('\r\n')).toHaveLength(13);
  expect(await saved(page, 'Report as HTML')).toMatch(/Transactional.*5 duplicated.*What was not tried/s);
  await page.keyboard.press('Escape');

  await cell(page, 'leader-ack ack-lost').focus();
  await page.keyboard.press('ArrowDown');
  await expect(cell(page, 'at-least-once ack-lost')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('+ enable.idempotence=true');
  await press(page, 'Try it as a new row');
  await expect(cell(page, '6 ack-lost')).toContainText('1 deduplicated');

  await cell(page, 'at-least-once ack-lost').click();
  await press(page, 'Open this run in the Lab');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('transfer 3 was stored twice');
});

test('the consumer has a matrix of its own, and each side stays as it was left', SLOW, async () => {
  const page = await open('/what-if');
  const showSide = (name) => page.getByRole('radio', { name, exact: true }).click();
  await keepColumns(page, ['Ack lost of message 3']);
  await showSide('Consumer');
  await keepColumns(page, ['Consumer dies at the commit']);
  await cell(page, 'worker-pool consumer-crash').click();
  const details = page.getByRole('region', { name: 'Details' });
  await expect(details).toContainText('+ consumer.commit=batch', SLOW);
  await press(page, 'Try it as a new row');
  await expect(cell(page, '8 consumer-crash')).toContainText('Intact', SLOW);
  await expectNoSeriousFinding(page);

  await showSide('Producer');
  await expect(page.locator('[data-cell]')).toHaveCount(6);
  await page.reload();
  await showSide('Consumer');
  await expect(page.locator('[data-cell]')).toHaveCount(9);
});

test('the cells follow a change of a setting, and none outlasts its settings', async () => {
  const page = await open('/what-if');
  await cell(page, 'at-least-once ack-lost').click();
  await expect(cell(page, 'at-least-once ack-lost')).toContainText('1 duplicated');
  await page.getByRole('radio', { name: 'Settings' }).click();
  const details = page.getByRole('region', { name: 'Details' });
  await details.getByText('Producer', { exact: true }).click();
  await details.getByRole('switch', { name: 'enable.idempotence' }).click();
  expect(await cell(page, '2 ack-lost').textContent()).not.toContain('1 duplicated');
  await expect(cell(page, '2 ack-lost')).toContainText('1 deduplicated');
  await details.getByRole('radiogroup', { name: 'acks' }).getByRole('radio', { name: '1' }).click();
  await expect(cell(page, '2 ack-lost')).toContainText('client refuses it');
  await expectNoSeriousFinding(page);
});

test('on the real clock it waits to be asked, and a cancelled sweep claims nothing', async () => {
  const server = await serve(['--clock', 'real']);
  const page = await open(new URL('/what-if', server.url).href, { tolerate: /WebSocket|ERR_CONNECTION/ });
  onTestFinished(server.stop);
  await expect(page.getByText('Time is real.')).toBeVisible();
  await keepColumns(page, ['Followers down for 8 seconds']);
  await press(page, 'Configurations');
  await page.getByRole('checkbox', { name: 'min.insync.replicas' }).check();
  await press(page, 'Make 2 rows');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('rowheader', { name: 'min.insync.replicas=2' })).toBeVisible();
  await expect(cell(page, '1 brokers-down')).toContainText('Not run');
  await press(page, 'Run all');
  await press(page, 'Cancel');
  await expect(cell(page, '1 brokers-down')).toContainText('Cancelled');
  await press(page, 'Run all');
  await expect(cell(page, '0 brokers-down')).toContainText('on one replica');
  await expect(cell(page, '1 brokers-down')).toContainText('1 refused');
});

test('the search offers what it finds as a scenario file', { timeout: 150_000 }, async () => {
  const page = await open('/what-if');
  await page.getByRole('radio', { name: 'Search' }).click();
  await page.getByLabel('Configuration to search').selectOption({ label: 'Leader ack only' });
  await press(page, 'Search');
  await expect(page.locator('[data-found="lost failover"]')).toBeVisible(SLOW);
  await expect(page.locator('[data-search=done]')).toContainText(
    /of 2,500 fault plans tried .*simulated/,
    SLOW,
  );
  await expect(page.getByText(/^(\d+) of \1 single faults/)).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Not covered' })).toBeVisible();
  const found = page.locator('[data-found="lost failover"]');
  const download = page.waitForEvent('download');
  await found.getByRole('button', { name: 'Scenario file' }).click();
  expect(readScenario(readFileSync(await (await download).path(), 'utf8'))).toMatchObject({
    faults: [{ kind: 'crash-leader' }],
    expect: { log: { lost: [1] } },
  });
});

test('the price says what was counted here and what was shipped', async () => {
  const page = await open('/what-if');
  const price = page.getByRole('region', { name: 'What it costs' });
  const requests = price.locator('[data-mode=idempotent] td').nth(3);
  await expect(requests).toHaveText('0.1', SLOW);
  await expect(price).toContainText(/Timings are shipped, not measured here: KafkaJS/);
  await price.getByRole('radiogroup', { name: 'Batch' }).getByRole('radio', { name: '100' }).click();
  await expect(requests).toHaveText('0.01');
  await expect(price).toContainText('Timings come only from real Kafka');
});

test('the scoreboard shows the recording, and a cell tells what happened and what is safest', async () => {
  const page = await open('/what-if');
  await page.getByRole('radio', { name: 'Scoreboard' }).click();
  await expect(
    page.getByText(`A recording, not run here: real clients on Apache Kafka ${SCOREBOARD.kafka}`),
  ).toBeVisible();
  await expect(page.getByRole('rowheader')).toHaveCount(SCOREBOARD.clients.length);
  const score = (name) => page.locator(`[data-score="${name}"]`);
  const details = page.getByRole('region', { name: 'Details' });
  await expect(score('kafka-go defaults loseAck')).toHaveText('No ack');
  await score('aiokafka defaults crashLeader').click();
  await expect(details).toContainText(/Lost unnoticed: transfers? 2\b.*acks=1.*enable_idempotence=True/);
  await page.keyboard.press('ArrowRight');
  await expect(score('aiokafka safest crashLeader')).toBeFocused();
  await expect(details).toContainText('The fault fired, and each transfer is stored once.');
  await score('kafkajs safest loseAckOverlapping').click();
  await expect(details).toContainText('That is its defect');
  await expectNoSeriousFinding(page);

  await page.reload();
  await page.getByRole('radio', { name: 'Consumer' }).click();
  await expect(score('confluent-kafka defaults crashWhileBusy')).toContainText('Lost');
});

test.each(['en', 'de'])('at 1280x720 in %s, no heading or score is cut off', async (locale) => {
  const page = await open('/what-if', { locale, viewport: { width: 1280, height: 720 } });
  const cutOff = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) =>
        all
          .filter((one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 1)
          .map((one) => one.textContent),
      );
  await expect(page.locator('[data-mode]').first()).toBeVisible();
  expect(await cutOff('h2 + p')).toEqual([]);
  await page.getByRole('radio', { name: 'Scoreboard' }).click();
  for (const side of ['Producer', 'Consumer']) {
    await page.getByRole('radio', { name: side }).click();
    expect(await cutOff('th, [data-score], div:has(> table), section')).toEqual([]);
  }
});
