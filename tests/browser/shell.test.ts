import { onTestFinished, test } from 'vitest';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect, freePort, serve } from './harness';
import { button, counter, verdict } from './lab-page';

const open = browserSuite();

test('language and theme follow the browser until they are chosen', async () => {
  const page = await open('/', { locale: 'de-DE', colorScheme: 'dark' });
  const html = page.locator('html');
  await expect(verdict(page)).toContainText('Kann dieses Kafka-Setup');
  await expect(html).toHaveAttribute('data-theme', 'dark');
  await button(page, 'Zum hellen Design wechseln').click();
  await page.getByRole('radio', { name: 'EN', exact: true }).click();
  await page.reload();
  await expect(verdict(page)).toContainText('Can this Kafka set-up');
  await expect(html).toHaveAttribute('data-theme', 'light');
});

test('the theme is set before any script file has loaded', async () => {
  const page = await open('/', {
    colorScheme: 'dark',
    tolerate: /ERR_FAILED/,
    prepare: (page) => page.route(/\.js$/, (route) => route.abort()),
  });
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(12, 15, 20)');
});

test("an opened-up server needs the presenter's link, whose secret leaves the address bar", async () => {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const server = await serve(['--port', String(port), '--public-url', origin], /http:\S+#secret=\S+/);
  onTestFinished(server.stop);

  const guest = await open(origin);
  await expect(guest.getByText('Runs need the presenter’s link.')).toBeVisible();
  await expect(button(guest, 'Start transfers')).toBeDisabled();

  const presenter = await open(server.url);
  await expect(button(presenter, 'Open a room')).toBeEnabled();
  await expect(presenter).toHaveURL(`${origin}/workshop`);
  await presenter.goto(origin);
  await button(presenter, 'Start transfers').click();
  await expect(counter(presenter, 'acknowledged')).toHaveText(/^[1-9]/);
});

test('without its server a page says what is interrupted, keeps its result, and still saves it', async () => {
  const server = await serve();
  onTestFinished(server.stop);
  const tolerate = /ERR_CONNECTION|WebSocket|400/;
  const check = await open(new URL('/check', server.url).href, { tolerate });
  await button(check, 'Spring Boot').click();
  await expect(button(check, 'Export report')).toBeEnabled();
  await check.getByRole('radio', { name: 'Outage' }).click();
  await button(check, 'Run the proof').click();
  await expect(check.locator('[data-phase]').first()).toHaveAttribute('data-phase', 'running');
  await server.crash();

  await expect(check.locator('[data-phase]').first()).toContainText('Interrupted');
  await expectNoSeriousFinding(check);
  await check.getByRole('link', { name: 'Compare' }).press('Enter');
  const [report] = await Promise.all([
    check.waitForEvent('download'),
    button(check, 'Export report').click(),
  ]);
  expect(report.suggestedFilename()).toBe('acklab-check.html');
  await expect(check).toHaveURL(/check/);

  const animations = () => check.evaluate(() => document.getAnimations().length);
  expect(await animations()).toBeGreaterThan(0);
  await check.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(animations).toBe(0);
});

test('an unknown address leads back to the pages', async () => {
  const page = await open('/nowhere', { tolerate: /404/ });
  await expect(verdict(page)).toHaveText('There is no page at this address');
  await page.getByRole('link', { name: 'Compare' }).click();
  await expect(verdict(page)).toHaveText('At-least-once or exactly-once?');
});
