import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { MARKER, markersIn, planted, SAMPLES, seeded } from '../support/planting';
import { browserSuite, expect } from './harness';
import { button } from './lab-page';

const open = browserSuite();
const SLOW = { timeout: 400_000 };

const view = (page) => page.locator('[data-file]');
const withMarkers = (sample) => ({ ...sample, text: planted(sample, seeded(1), true) });
const named = (start) => withMarkers(SAMPLES.find(({ name }) => name.startsWith(start)));

/** Notes a marker that is in the page after any change to it, even one that is never drawn. */
function watchPage(pattern) {
  window.seen = [];
  const look = () => {
    const typed = [...document.querySelectorAll('textarea, input:not([type=file])')].map(
      ({ value }) => value,
    );
    window.seen.push(
      ...((typed.join() + document.documentElement?.outerHTML).match(new RegExp(pattern, 'gi')) ?? []),
    );
  };
  new MutationObserver(look).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
}

/** A page, and all that has come out of it: its DOM, requests, socket messages, storage and saved documents. */
async function watched(path) {
  const sent = [];
  const documents = [];
  const page = await open(path, {
    permissions: ['clipboard-read', 'clipboard-write'],
    // The saved page's preview runs no script, not even the watcher.
    tolerate: /Blocked script execution in 'about:srcdoc'/,
    async prepare(fresh) {
      await fresh.addInitScript(watchPage, MARKER.source);
      fresh.on('request', (request) =>
        sent.push(request.url(), request.postData(), JSON.stringify(request.headers())),
      );
      fresh.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(String(payload))));
      fresh.on('framenavigated', (frame) => sent.push(frame.url()));
    },
  });
  async function save(name) {
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
    documents.push(readFileSync(await download.path(), 'utf8'));
    return documents.at(-1);
  }
  async function leaked() {
    const kept = await page.evaluate(() => JSON.stringify([window.seen, sessionStorage, history.state]));
    const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
    return markersIn([...sent, ...documents, kept, stored].join('\n'));
  }
  return { page, sent, save, leaked };
}

const upload = (page, { name, text }) =>
  page
    .locator('input[type=file]')
    .last()
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

async function paste(page, target, { text }) {
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await target.press('ControlOrMeta+a');
  await target.press('ControlOrMeta+v');
}

async function drop(page, target, { name, text }) {
  const dataTransfer = await page.evaluateHandle(
    ([content, fileName]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [text, name],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

test('no marker of any sample reaches Check or the first slides of Present', SLOW, async () => {
  for (const path of ['/check', '/present']) {
    const { page, leaked } = await watched(path);
    for (const sample of SAMPLES.map(withMarkers)) {
      await upload(page, sample);
      await expect(view(page), sample.path).toBeVisible();
      if (path === '/present') for (const key of ['PageDown', 'PageUp']) await page.keyboard.press(key);
      await button(page, 'Clear').dispatchEvent('click');
      await expect(view(page)).toHaveCount(0);
    }
    expect(await leaked()).toEqual([]);
  }
});

test(
  'however a file comes in, no marker is in a page, request, link, storage or report until Edit',
  SLOW,
  async () => {
    const { page, sent, save, leaked } = await watched('/check');
    const box = page.getByRole('textbox', { name: 'Configuration' });
    const inEditor = (enter) => async (sample) => {
      await button(page, 'Type').click();
      await expect(page.locator('.cm-content')).toBeFocused();
      await enter(page, box, sample);
    };
    const ways = {
      '01': (sample) => paste(page, box, sample),
      '09': inEditor(paste),
      '14': (sample) => drop(page, page.getByRole('main'), sample),
      'secret-in-diff': inEditor(drop),
      'present-hosts': (sample) => upload(page, sample),
    };
    for (const [name, enter] of Object.entries(ways)) {
      await enter(named(name));
      await expect(view(page), name).toContainText('••••••');
      await button(page, 'Run the proof').click();
      await expect(page.locator('[data-phase=judged]')).toHaveCount(2);
      expect(await save('Export report')).toMatch(/Proof: Smallest fault.*stored once/s);
      await button(page, 'Clear').click();
    }
    await upload(page, named('05'));
    await paste(page, view(page), named('passwords'));
    await expect(view(page)).toContainText('password-uat');
    expect(sent.join()).toContain('enable.idempotence');
    expect(await leaked()).toEqual([]);

    await button(page, 'Edit').click();
    await expect(box).toContainText('zqx');
    expect(await leaked()).not.toEqual([]);
    await page.getByRole('link', { name: 'Present' }).click();
    await page.getByRole('link', { name: 'End' }).click();
    await expect(view(page)).toBeVisible();
    expect(markersIn(await page.content())).toEqual([]);
  },
);

test('no host or id reaches a slide, the saved page, or the page that End leads to', SLOW, async () => {
  const { page, save, leaked } = await watched('/present');
  const sample = named('txn');
  await upload(page, { ...sample, text: sample.text.replace(/prefix: .*/, 'prefix: zqx-payapp-') });
  await expect(view(page)).toContainText('transaction-id-prefix: ••••••');
  for (const step of await page.getByRole('navigation', { name: 'Steps' }).getByRole('listitem').all())
    await step.getByRole('button').click();
  await expect(button(page, 'Save the page')).toBeEnabled(SLOW);
  expect(await save('Save the page')).toMatch(/transactional.id.{0,40}••••••/);
  await page.getByRole('link', { name: 'End' }).click();
  await expect(view(page)).toContainText('transaction-id-prefix: ••••••');
  await expect(button(page, 'Edit')).toHaveCount(0);
  await save('Export report');
  expect(await leaked()).toEqual([]);

  await button(page, 'Show names').click();
  await expect(view(page)).toContainText('zqx-payapp-');
});
