import { readFileSync } from 'node:fs';
import { onTestFinished, test } from 'vitest';
import { browserSuite, expect, freePort, serve } from './harness';
import { button, judged, picture, verdict } from './lab-page';

const open = browserSuite();

/** All that a browser held after a tour of the release that wrote version 1. */
const RELEASED = JSON.parse(readFileSync('tests/fixtures/stored/browser-1.json', 'utf8'));

const released = (shelf, key, changes = {}) => ({
  [`acklab.${key}`]: { ...RELEASED[shelf][`acklab.${key}`], ...changes },
});
const storedIn = (page, shelf, key) =>
  page.evaluate(([shelf, key]) => JSON.parse(window[shelf].getItem(`acklab.${key}`)), [shelf, key]);

/** Opens a page in a browser that holds these values. */
function openWith(address, shelves) {
  const fill = (shelves) => {
    for (const [shelf, values] of Object.entries(shelves))
      for (const [key, value] of Object.entries(values)) window[shelf][key] ??= JSON.stringify(value);
  };
  return open(address, { prepare: (page) => page.addInitScript(fill, shelves) });
}

const openReleased = (address) =>
  openWith(address, {
    localStorage: { ...RELEASED.localStorage, 'acklab.preferences': { version: 1 } },
    sessionStorage: { ...RELEASED.sessionStorage, 'acklab.presenting': { version: 1 } },
  });

test('language and theme are as they were left', async () => {
  const page = await openWith('/', { localStorage: released('localStorage', 'preferences') });
  await expect(page.locator('html')).toHaveAttribute('lang', 'de');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await page.getByRole('radio', { name: 'EN', exact: true }).click();
  expect(await storedIn(page, 'localStorage', 'preferences')).toEqual({
    version: 1,
    locale: 'en',
    theme: 'dark',
  });
});

test('the Lab, its history, Compare and What-if are as they were left', async () => {
  const page = await openReleased('/');
  await expect(picture(page, 'Fault plan')).toContainText('Lose the ack of message 2');
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'empty');
  await page.evaluate(async (history) => {
    const request = indexedDB.open('acklab');
    request.onupgradeneeded = () => request.result.createObjectStore('history');
    await new Promise((opened) => request.addEventListener('success', opened));
    const transaction = request.result.transaction('history', 'readwrite');
    for (const [key, value] of Object.entries(history)) transaction.objectStore('history').put(value, key);
    await new Promise((written) => transaction.addEventListener('complete', written));
  }, RELEASED.history);
  await button(page, 'History').click();
  await button(page, /^Stored: 1 duplicated/).click();
  await expect(verdict(page)).toContainText('transfer 2 was stored twice');
  const lab = RELEASED.sessionStorage['acklab.lab'];
  expect(await storedIn(page, 'sessionStorage', 'lab')).toEqual({
    ...lab,
    scenario: { ...lab.scenario, client: 'kafkajs' },
  });

  await page.goto('/compare');
  await expect(button(page, 'Run both')).toBeVisible();
  await page.goto('/what-if');
  await expect(page.locator('[data-cell]')).toHaveCount(2);
  await expect(page.getByRole('rowheader', { name: 'min.insync.replicas=2' })).toBeVisible();
});

test('lessons, a challenge and the agenda are as they were left', async () => {
  const page = await openReleased('/lessons');
  const entry = (title) =>
    page.getByRole('listitem').filter({ has: page.getByRole('link', { name: title }) });
  await expect(entry('The lost ack')).toContainText('1 of 3 questions');
  await expect(entry('Our payment service')).toBeVisible();
  await expect(entry('Break the idempotent producer')).toContainText('Solved');
  await page.getByRole('link', { name: 'Break the idempotent producer' }).click();
  await expect(button(page, /^Crash the producer/)).toBeVisible();
  await page.goto('/workshop');
  await expect(page.getByRole('spinbutton').first()).toHaveValue('17');
});

test('a secret, a room, a seat and a run lead back to the server', async () => {
  const port = await freePort();
  const origin = `http://localhost:${port}`;
  const server = await serve(['--port', String(port), '--public-url', origin], /http:\S+#secret=\S+/);
  onTestFinished(server.stop);
  const first = await open(server.url);
  await button(first, 'Open a room').click();
  const code = await first.locator('[data-code]').innerText();
  await first.goto(`${origin}/join#${code}`);
  await expect(first.getByRole('banner')).toContainText('seat 1');
  await first.goto(origin);
  await button(first, /^Run \d+ transfers$/).click();
  await judged(first);
  const { token } = await storedIn(first, 'localStorage', 'seat');
  const { runIds } = await storedIn(first, 'sessionStorage', 'runs');

  const presenter = await openWith(origin, {
    sessionStorage: {
      ...released('sessionStorage', 'connection', { secret: server.url.split('#secret=')[1] }),
      ...released('sessionStorage', 'presenting', { code }),
      ...released('sessionStorage', 'runs', { runIds: { lab: runIds.lab } }),
    },
  });
  await judged(presenter);
  await presenter.goto(`${origin}/workshop`);
  await expect(presenter.locator('[data-code]')).toHaveText(code);
  await expect(button(presenter, 'Projector')).toHaveCount(0);
  const seat = await openWith(`${origin}/join`, {
    localStorage: released('localStorage', 'seat', { token }),
  });
  await expect(seat.getByRole('banner')).toContainText('seat 1');
});
