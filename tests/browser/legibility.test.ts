import { onTestFinished, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { labLink } from '@/lib/features/keep/link';
import { LESSONS } from '@/lib/features/lessons/shipped';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { shareOf } from '../support/share';
import { SHIPPED, shipped } from '../support/shipped';
import { browserSuite, expect, serve } from './harness';
import { button, picture } from './lab-page';
import { unreadable } from './labels';

const open = browserSuite();

const LAPTOP = { width: 1440, height: 900 };
const PROJECTOR = { width: 1280, height: 720 };
const OLD_PROJECTOR = { width: 1024, height: 768 };
const PHONE = { width: 390, height: 844 };
const SLOW = { timeout: 600_000 };

const EIGHT_MEMBERS = {
  file: 'eight members',
  scenario: parseScenario({
    topic: { partitions: 4 },
    application: { keys: 0, messages: 24 },
    consumer: { members: 8, bookingMs: 50, commit: 'batch' },
    faults: [
      { kind: 'fail-booking', message: 5, times: 2 },
      { kind: 'crash-consumer', message: 12 },
      { kind: 'remove-consumer', message: 18 },
    ],
  }),
};

/** German is the longer, so it gets the small screens. A slide is zoomed, and so is alike on every projector. */
const SLIDE_VIEWS = [
  ['en', LAPTOP],
  ['de', PROJECTOR],
  ['de', PHONE],
] as const;
const LAB_VIEWS = [...SLIDE_VIEWS.slice(0, 2), ['de', OLD_PROJECTOR], ['de', PHONE]] as const;

async function speak(page, language) {
  await page.evaluate(
    (value) => document.querySelector<HTMLElement>(`header [value=${value}]`).click(),
    language,
  );
  await page.waitForFunction((value) => document.documentElement.lang === value, language);
}

/** Gives the way to look at what the page shows in each of these views. It goes to and fro, which saves redrawing. */
function looker(page, views, selector) {
  const order = [...views];
  const found = [];
  const look = async (name) => {
    let spoken = await page.evaluate('document.documentElement.lang');
    for (const [language, size] of order) {
      if (size.width !== page.viewportSize().width) await page.setViewportSize(size);
      if (language !== spoken) await speak(page, language);
      spoken = language;
      const faults = await unreadable(page, selector);
      found.push(...faults.map((fault) => `${name}, ${language} ${size.width}: ${fault}`));
    }
    order.reverse();
  };
  return { look, found };
}

async function openStill(path) {
  const page = await open(path, { viewport: PROJECTOR, reducedMotion: 'reduce' });
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  return page;
}

/** A run without pauses may be over before it can be skipped. */
async function skipToVerdict(page) {
  await page.waitForFunction(
    () => {
      const buttons = [...document.querySelectorAll('button')];
      buttons.find((it) => /the verdict|Zum Ergebnis/.test(it.ariaLabel ?? it.textContent))?.click();
      return document.querySelector('[data-phase=judged]');
    },
    null,
    { polling: 40, timeout: 180_000 },
  );
}

async function runInLab(page, scenario) {
  await page.goto(labLink(scenario));
  // A pointer's click would scroll to the button, and wait out its rest after the last run.
  await page.waitForFunction(() => {
    if (location.hash || !document.querySelector('[data-phase=empty]')) return false;
    const run = [...document.querySelectorAll<HTMLElement>('aside button:not([aria-disabled=true])')].find(
      ({ textContent }) => /^Run \d+ transfers?$|^\d+ .* ausführen$/.test(textContent),
    );
    run?.click();
    return run !== undefined;
  });
  await skipToVerdict(page);
}

test('no label is clipped or overlaps another in the pictures of any shipped scenario', SLOW, async () => {
  const page = await openStill('/');
  const { look, found } = looker(page, LAB_VIEWS, '[data-picture], [data-chart]');
  for (const { file, scenario } of [...shareOf(SHIPPED), EIGHT_MEMBERS]) {
    await runInLab(page, scenario);
    await look(file);
  }
  expect(found).toEqual([]);
});

async function unreadableInLessons(client, origin = '') {
  const page = await openStill(`${origin}/lessons`);
  const { look, found } = looker(page, SLIDE_VIEWS, '[data-slide]');
  const next = () => page.keyboard.press('PageDown');
  const lessons = Object.entries(LESSONS).filter(([, { steps }]) => steps[0].scenario.client === client);
  for (const [id, { steps }] of shareOf(lessons)) {
    await page.goto(`${origin}/lessons#${id}`);
    // A group's steps on Java take real seconds each, and the first has the fullest slides.
    const walked = client === 'java' && steps[0].picture === 'group' ? steps.slice(0, 1) : steps;
    for (const index of walked.keys()) {
      const name = `${id} ${index + 1}`;
      await expect(page.locator('h1')).toContainText(`${index + 1}/${steps.length}`);
      await look(`${name} predict`);
      await expect(button(page, /^(Run|Ausführen)$/)).toBeEnabled();
      await button(page, /^(Run|Ausführen)$/).press('Enter');
      await skipToVerdict(page);
      await look(`${name} run`);
      await next();
      await expect(page.locator('h2[data-answer]')).toBeVisible();
      await look(`${name} explain`);
      await next();
      if (index + 1 < steps.length) await next();
    }
  }
  return found;
}

test('nor on the slides of any shipped lesson', SLOW, async () => {
  expect(await unreadableInLessons('kafkajs')).toEqual([]);
});

describeWith(DRIVER_NEEDS, 'on Java', () =>
  test('nor on those of its lessons', SLOW, async () => {
    const server = await serve();
    onTestFinished(() => server.stop());
    expect(await unreadableInLessons('java', server.url)).toEqual([]);
  }),
);

test('the search for such labels finds each sort', async () => {
  const page = await openStill('/');
  await runInLab(page, shipped('consumer-commit-after'));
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
  const page = await openStill('/');
  const scenario = shipped('consumer-commit-after');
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
