import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';

const open = browserSuite();
const SLOW = { timeout: 120_000 };
const PRIVATE = /nordbank|tr3sor/;

const SPRING_BOOT = `spring:
  datasource:
    url: jdbc:postgresql://ledger.nordbank.example:5432/payments
  kafka:
    bootstrap-servers: kafka1.nordbank.example:9093,nordbank02:9093
    producer:
      acks: 1 # kafka1.nordbank.example:9093 was too slow
      retries: 3
    ssl:
      key-store-password: tr3sor
`;

async function paste(page, text) {
  await page.getByRole('textbox').focus();
  await page.keyboard.insertText(text);
}

async function click(page, step) {
  await page.keyboard.press('PageDown');
  await expect(page.locator(`[data-slide=${step}]`)).toBeVisible();
  expect(await page.content()).not.toMatch(PRIVATE);
}

async function detour(page, link, check) {
  await page.getByRole('link', { name: link }).click();
  await expect(page).not.toHaveURL(/present/);
  await check();
  expect(await page.content()).not.toMatch(PRIVATE);
  await page.getByRole('link', { name: 'Present' }).click();
  await expect(page.locator('[data-slide]')).toBeVisible();
}

test(
  'a clicker leads from a pasted Spring Boot file to one A4 page, and no host or secret shows',
  SLOW,
  async () => {
    const sent = [];
    const prepare = async (page) => {
      page.on('request', (request) => sent.push(request.url(), request.postData()));
      page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(payload)));
    };
    const page = await open('/present', { viewport: { width: 1280, height: 720 }, prepare });
    const title = page.getByRole('heading', { level: 1 });
    const side = (name) => page.getByRole('region', { name });
    await paste(page, SPRING_BOOT);
    await expect(page.locator('[data-file]')).toContainText('bootstrap-servers: ••••••');

    await click(page, 'verdict');
    await expect(title).toHaveText('A transfer can be lost, and it can be stored twice');
    await expect(side('Producer')).toContainText('acks=1, written, line 7');
    await expect(side('Consumer')).toContainText('Not seen');
    await expectNoSeriousFinding(page);
    await detour(page, 'Open in Check', () =>
      expect(page.locator('[data-file]')).toContainText('servers: •••'),
    );

    await click(page, 'guess');
    await click(page, 'leader');
    await expect(title).toHaveText('10 confirmed, 9 booked, 100 EUR missing');
    await expectNoSeriousFinding(page);
    await detour(page, 'Open in the Lab', () => expect(title).toContainText('acknowledged but lost'));

    await click(page, 'fix');
    await expect(page.locator('[data-diff]')).toContainText(/\+ +acks: "?all/);
    await expect(side('As configured')).toContainText('9 booked');
    await expect(side('With the fix')).toContainText('10 confirmed, 10 booked');
    await detour(page, 'Open in Compare', () => expect(page.locator('[data-phase=judged]')).toHaveCount(2));

    await click(page, 'price');
    await expect(side('With the fix')).toContainText('3 transfers were refused');
    await click(page, 'consumer');
    await expect(title).toHaveText('10 confirmed, 11 booked, 100 EUR too much');
    await click(page, 'unique');
    await expect(title).toHaveText('10 confirmed, 10 booked');
    await click(page, 'matrix');
    await expect(title).toHaveText(/break 2 of 3 configurations; “Fix \+ unique id” survives/, SLOW);
    await detour(page, 'Open in What-if', async () => {
      await expect(page.getByRole('rowheader', { name: /Checked configuration/ })).toBeVisible();
      await page.locator('[data-cell="0 leader-crash"]').click();
      await expect(side('What it costs')).toContainText('uses another client');
      await expect(page.locator('[data-mode][aria-current]')).toHaveCount(0);
    });

    await click(page, 'page');
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Save the page' }).click();
    const html = readFileSync(await (await download).path(), 'utf8');
    expect(html).toMatch(
      /can be lost.*Assumptions.*1 lost.*acks: .{0,6}all.*Remaining risk.*data centres.*power loss.*seed 1/s,
    );
    expect(sent.join()).toContain('crash-leader');
    expect(html + sent.join()).not.toMatch(PRIVATE);

    const paper = await page.context().newPage();
    await paper.setContent(html);
    const pdf = (await paper.pdf({ preferCSSPageSize: true })).toString('latin1');
    expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
    expect(pdf).toMatch(/MediaBox \[0 0 59[45][\d.]* 84[12]/);
  },
);

test(
  'a file with only a consumer leads from its loss to a unique id, and its producer is not seen',
  SLOW,
  async () => {
    const page = await open('/present', { viewport: { width: 1280, height: 720 } });
    const title = page.getByRole('heading', { level: 1 });
    const side = (name) => page.getByRole('region', { name, exact: true });
    await paste(page, 'bootstrap.servers=nordbank:9092\ngroup.id=tr3sor\nenable.auto.offset.store=true\n');

    await click(page, 'verdict');
    await expect(title).toHaveText('A crash can skip a transfer for good');
    for (const part of ['Producer', 'Topic']) await expect(side(part)).toContainText('Not seen');
    await expect(side('Consumer')).toContainText(/Can lose.*store=true, written, line 3/);

    await click(page, 'guess');
    await click(page, 'consumer');
    await expect(title).toHaveText('10 confirmed, 9 booked, 100 EUR missing');
    await click(page, 'commit');
    await expect(page.locator('[data-diff]')).toContainText('+ enable.auto.offset.store=false');
    await expect(side('With the fix')).toContainText('11 booked');
    await click(page, 'unique');
    await expect(title).toHaveText('10 confirmed, 10 booked');

    await click(page, 'matrix');
    await click(page, 'page');
    const html = await page.locator('iframe').getAttribute('srcdoc', SLOW);
    expect(html).toMatch(/Not seen.*Can lose.*store=false.*Producer and topic were not judged/s);
    expect(html).not.toMatch(PRIVATE);

    await page.getByRole('link', { name: 'End' }).click();
    await page.getByRole('button', { name: 'Run the proof' }).click();
    await expect(page.locator('[data-phase=judged]')).toHaveCount(2);
    const download = page.waitForEvent('download', SLOW);
    await page.getByRole('button', { name: 'Export report' }).click();
    const report = readFileSync(await (await download).path(), 'utf8');
    expect(report).toMatch(
      /Producer: Not seen.*Consumer: Can lose.*never booked.*store=false.*Effect: .*crash-consumer/s,
    );
    expect(report).not.toMatch(PRIVATE);
  },
);

test('settings that the client refuses go no further than the verdict, and End shows no host', async () => {
  const page = await open('/present');
  await paste(page, 'bootstrap.servers=nordbank:9092\nacks=1\nenable.idempotence=true\n');
  await click(page, 'verdict');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The client refuses these settings');
  await expect(page.getByRole('button', { name: 'Next' })).toBeDisabled();
  await page.getByRole('link', { name: 'End' }).click();
  await expect(page).toHaveURL(/check/);
  await expect(page.locator('[data-file]')).toContainText('servers=•••');
  expect(await page.content()).not.toMatch(PRIVATE);
});

test('a dropped file is masked, and with acks=0 nothing is called confirmed', async () => {
  const page = await open('/present');
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['acks=0\nssl.key.password=tr3sor\n'], 'producer.properties'));
    return dropped;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.locator('[data-file]')).toContainText('password=•••');
  await page.getByRole('button', { name: 'Leader dies' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('10 sent, 9 booked, 100 EUR missing');
});

test('the arrows turn the slides as in a lesson, except where they move through a file', async () => {
  const page = await open('/present');
  const shown = (step) => expect(page.locator('[data-slide]')).toHaveAttribute('data-slide', step);
  await paste(page, SPRING_BOOT);
  await page.locator('[data-file]').press('ArrowDown');
  await page.keyboard.press('PageDown');
  await shown('verdict');
  await page.keyboard.down('ArrowDown');
  await shown('guess');
  // A key that is held down repeats.
  await page.keyboard.down('ArrowDown');
  await page.keyboard.up('ArrowDown');
  await page.keyboard.press('ArrowUp');
  await shown('verdict');
});
