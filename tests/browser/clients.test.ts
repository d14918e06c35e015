import { afterAll, beforeAll, test } from 'vitest';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect, type Server, serve } from './harness';
import { button, choose, counter, judged, linkTo, sendsMore, stop, verdict } from './lab-page';

const open = browserSuite();
const region = (page, name) => page.getByRole('region', { name });
const shot = (page, name) =>
  process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
const SLOW = { timeout: 240_000 };
const FETCHED = { timeout: 180_000 };
const PROJECTOR = { viewport: { width: 1280, height: 720 } };

const DEFECT = {
  producer: { 'enable.idempotence': true, retries: 1 },
  faults: [{ kind: 'lose-ack', message: 3, times: 2 }],
};

test('without Java or Python the pages say what to install, and KafkaJS still runs', SLOW, async () => {
  const page = await open('/', PROJECTOR);
  await choose(page, 'Java');
  await expect(page.getByRole('complementary').getByRole('alert')).toContainText(
    'apt install default-jdk-headless',
  );
  await expect(button(page, 'Start transfers')).toHaveAttribute('aria-disabled', 'true');
  await shot(page, 'missing');
  await choose(page, 'librdkafka');
  await expect(page.getByRole('complementary').getByRole('alert')).toContainText('apt install python3-venv');
  await choose(page, 'KafkaJS');
  await button(page, 'Run 10 transfers').click();
  await judged(page);

  await page.goto('/lessons');
  const entry = page.getByRole('listitem').filter({ hasText: 'The late commit' });
  await expect(entry).toContainText('Needs Java');
  await expect(page.getByText('needs a JDK 17')).toHaveCount(1);
  await entry.scrollIntoViewIfNeeded();
  await shot(page, 'catalogue');

  await page.goto('/workshop');
  await page.getByRole('combobox', { name: 'Add an item…' }).selectOption({ label: 'The late commit' });
  await button(page, 'Check the agenda').click();
  await expect(page.locator('[data-check=blocked]')).toContainText(
    /The late commit.*needs a JDK 17/,
    FETCHED,
  );

  await page.goto('/check');
  await button(page, 'Spring Boot').click();
  await expect(page.getByRole('main')).toContainText('KafkaJS stands in');
});

describeWith(DRIVER_NEEDS, 'with both installed', () => {
  let server: Server;
  beforeAll(async () => {
    server = await serve();
  });
  afterAll(() => server?.stop());
  const visit = (path, options?) => open(server.url + path, options);

  test('a defect of KafkaJS offers the same plan on Java, which loses nothing', SLOW, async () => {
    const page = await visit(linkTo(DEFECT));
    await button(page, 'Run 10 transfers').click();
    await judged(page);
    await expect(counter(page, 'lost')).toContainText('1');
    await shot(page, 'defect');
    await button(page, 'Run this on Java').click();
    await expect(page.getByRole('main')).toContainText('java 4.3.1', FETCHED);
    await expect(page.getByRole('radio', { name: 'Java' })).toBeChecked();
    await expect(counter(page, 'lost')).toContainText('0');
    await expect(button(page, 'Run this on Java')).toHaveCount(0);
    await shot(page, 'on-java');
    await expectNoSeriousFinding(page);
    await button(page, 'Code').click();
    await expect(page.getByRole('dialog')).toContainText('delivery.timeout.ms=120000');
  });

  test('a stream on librdkafka takes a live fault, and keeps its client', SLOW, async () => {
    const page = await visit('/', PROJECTOR);
    await choose(page, 'librdkafka');
    await button(page, 'Start transfers').click();
    await expect(counter(page, 'sent')).toContainText(/[1-9]/, FETCHED);
    await expect(page.getByRole('radio', { name: 'Java' })).toBeDisabled();
    await button(page, 'Lose next ack').click();
    await sendsMore(page, 3);
    await stop(page);
    await expect(counter(page, 'duplicated')).toContainText('1');
    await shot(page, 'stream');
  });

  test('Compare sends one fault through three clients', SLOW, async () => {
    const page = await visit('/compare', PROJECTOR);
    await shot(page, 'compare-before');
    await button(page, 'Same fault, three clients').click();
    await button(page, /^Run all/).click();
    await expect(page.locator('[data-phase=judged]')).toHaveCount(3, FETCHED);
    await expect(region(page, /^KafkaJS/)).toContainText('KafkaJS defect');
    for (const client of [/^Java/, /^librdkafka/])
      await expect(region(page, client)).not.toContainText('defect');
    await expect(verdict(page)).toContainText(/1 loses/);
    await shot(page, 'compare');
  });

  test('Check proves a Spring configuration on the Java client', SLOW, async () => {
    const page = await visit('/check');
    await button(page, 'Spring Boot').click();
    await button(page, 'Run the proof').click();
    await expect(page.locator('[data-phase=judged]')).toHaveCount(2, FETCHED);
    await expect(page.getByRole('main')).toContainText('own client, Java 4.3.1');
    await expect(region(page, 'As configured')).toContainText('transfer 4');
    await expect(region(page, 'With the fix')).toContainText('stored once');
    await shot(page, 'check');
  });

  test('a lesson on Java is answered by its run', SLOW, async () => {
    const page = await visit('/lessons#deadline', PROJECTOR);
    await shot(page, 'lesson-ask');
    await page.getByText('An error', { exact: true }).click();
    await expect(async () => {
      await page.keyboard.press('ArrowRight');
      await expect(page.getByText('nearly all its retries unused')).toBeVisible({ timeout: 3000 });
    }).toPass(FETCHED);
    await shot(page, 'lesson');
  });

  test('What-if shows the price for each client', SLOW, async () => {
    const page = await visit('/what-if');
    const card = region(page, 'What it costs');
    await card.getByRole('radio', { name: 'Java' }).click();
    await expect(card.getByRole('status')).toContainText('not measured here: Java 4.3.1');
    await shot(page, 'price');
  });
});
