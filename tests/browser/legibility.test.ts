import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'vitest';
import { readScenarioBytes } from '@/lib/core/scenario/read';
import { labLink } from '@/lib/features/keep/link';
import { LESSONS } from '@/lib/features/lessons/shipped';
import { browserSuite, expect } from './harness';
import { button, judged, picture } from './lab-page';
import { unreadable } from './labels';

const open = browserSuite();

const PROJECTOR = { width: 1280, height: 720 };
const OLD_PROJECTOR = { width: 1024, height: 768 };
const PHONE = { width: 390, height: 844 };
const STILL = { viewport: PROJECTOR, reducedMotion: 'reduce' } as const;
const SLOW = { timeout: 400_000 };

const shipped = (file) => readScenarioBytes(readFileSync(`scenarios/${file}`));

async function speak(page, language) {
  await page.locator(`header [role=radio][value=${language}]`).dispatchEvent('click');
}

/** German is the longer, so it gets the small screens too. The page is left as it was found. */
async function everywhere(page, name, selector) {
  const found = [];
  const look = async (where) => {
    const faults = await unreadable(page, selector);
    if (process.env.SHOTS && (faults.length > 0 || new RegExp(process.env.SHOTS).test(name)))
      await page.screenshot({
        path: `/tmp/room-shots/${name} ${where}.png`.replaceAll(' ', '_'),
        fullPage: true,
      });
    found.push(...faults.map((fault) => `${name}, ${where}: ${fault}`));
  };
  await look('en 1280');
  await speak(page, 'de');
  await expect(page.locator('html')).toHaveAttribute('lang', 'de');
  for (const size of [PROJECTOR, OLD_PROJECTOR, PHONE]) {
    if (size !== PROJECTOR) await page.setViewportSize(size);
    await look(`de ${size.width}`);
  }
  await page.setViewportSize(PROJECTOR);
  await speak(page, 'en');
  return found;
}

async function runInLab(page, scenario) {
  await page.goto(labLink(scenario));
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'empty');
  await button(page, /^Run \d+ transfers?$/).click();
  // A run without pauses may be over before it can be skipped.
  await expect
    .poll(
      () =>
        page.evaluate(() => {
          [...document.querySelectorAll('button')].find(({ innerText }) => /^Skip/.test(innerText))?.click();
          return document.querySelector('[data-phase]').getAttribute('data-phase');
        }),
      { intervals: [30] },
    )
    .toBe('judged');
}

test('no label is clipped or overlaps another in the pictures of any shipped scenario', SLOW, async () => {
  const page = await open('/', STILL);
  const found = [];
  for (const file of readdirSync('scenarios')) {
    await runInLab(page, shipped(file));
    found.push(...(await everywhere(page, file, '[data-picture]')));
  }
  expect(found).toEqual([]);
});

test('nor on the slides of any shipped lesson', SLOW, async () => {
  const page = await open('/lessons', STILL);
  const found = [];
  for (const [id, { steps }] of Object.entries(LESSONS)) {
    await page.goto(`/lessons#${id}`);
    for (const index of steps.keys()) {
      const slide = async (name) =>
        found.push(...(await everywhere(page, `${id} ${index + 1} ${name}`, '[data-slide]')));
      await expect(page.getByRole('heading', { level: 1 })).toContainText(`${index + 1}/${steps.length}`);
      await page.keyboard.press('PageDown');
      await button(page, 'Skip to the verdict').dispatchEvent('click');
      await judged(page);
      await slide('run');
      await page.keyboard.press('PageDown');
      await expect(page.locator('h2[data-answer]')).toBeVisible();
      await slide('explain');
      await page.keyboard.press('PageDown');
      await page.keyboard.press('PageDown');
    }
  }
  expect(found).toEqual([]);
});

test('the search for such labels finds each sort', async () => {
  const page = await open('/', STILL);
  await runInLab(page, shipped('consumer-commit-after.yaml'));
  const spoilt = async (selector, style) => {
    const label = page.locator(selector).first();
    const before = await label.evaluate((it, added) => {
      const { cssText } = it.style;
      it.style.cssText += added;
      return cssText;
    }, style);
    const faults = await unreadable(page, '[data-picture]');
    await label.evaluate((it, cssText) => Object.assign(it.style, { cssText }) && null, before);
    return faults.join();
  };
  expect(await spoilt('[data-pointer=position]', '')).toBe('');
  expect(await spoilt('[data-pointer=position]', 'left: calc(100% - 20px); text-align: left')).toMatch(
    /"position \d+.*" is clipped/,
  );
  expect(await spoilt('[data-pointer=committed]', 'left: 0; text-align: left')).toMatch(
    /overlaps "Consumer group"/,
  );
  expect(await spoilt('[data-picture=flow] svg[aria-label]', 'margin-top: 60px')).toMatch(
    /"Time →" is clipped/,
  );
});

test('the log alone shows no fewer records than the overview, and a stream shows its ledger', async () => {
  const page = await open('/', STILL);
  const scenario = shipped('consumer-commit-after.yaml');
  await runInLab(page, { ...scenario, application: { ...scenario.application, messages: 40 }, expect: {} });
  const log = picture(page, 'Partition log').locator('section');
  const width = await log.evaluate((it) => it.clientWidth);
  await page.getByRole('radio', { name: 'Partition log' }).click();
  await expect(page.locator('[data-picture=memory]')).toBeVisible();
  expect(await log.evaluate((it) => it.clientWidth)).toBeGreaterThanOrEqual(width);
  expect(await unreadable(page, '[data-picture]')).toEqual([]);
  await expect(page.locator('[data-ledger]')).toHaveText(/^4,100.EUR booked, 4,000.EUR sent$/);

  await page.getByRole('radio', { name: 'Overview' }).click();
  await button(page, 'Start transfers').click();
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'running');
  await expect(page.locator('[data-ledger]')).toBeInViewport();
});
