import { test } from 'vitest';
import { shareOf } from '../support/share';
import { browserSuite, expect } from './harness';
import { button, historyRows, judged, linkTo, openHistory, phase, sendsMore, skipTo } from './lab-page';

const open = browserSuite();
const LOST_ACK = { application: { messages: 4 }, faults: [{ kind: 'lose-ack', message: 3 }] };

test('a double click on Stop, Run and Cancel does each once', async () => {
  const page = await open();
  await button(page, 'Start transfers').dblclick();
  await sendsMore(page, 2);
  await button(page, 'Stop and judge').dblclick({ delay: 150 });
  await judged(page);
  await button(page, 'Run 10 transfers').dblclick();
  await sendsMore(page, 2);
  await button(page, 'Cancel without a verdict').dblclick();
  await expect(button(page, 'Run 10 transfers')).toBeEnabled();
  await expect(phase(page)).toHaveAttribute('data-phase', 'empty');
});

test('a button that changes its meaning under the pointer takes no click at first', async () => {
  const page = await open();
  await button(page, 'Start transfers').click();
  await sendsMore(page, 1);
  const stop = button(page, 'Stop and judge');
  await stop.hover();
  await expect(stop).toBeEnabled();
  const tookClick = (await stop.elementHandle()).evaluate(
    (element) =>
      new Promise((resolve) =>
        new MutationObserver(() => {
          if (element.textContent === 'Start transfers') resolve(element.ariaDisabled !== 'true');
        }).observe(element, { subtree: true, childList: true, characterData: true }),
      ),
  );
  await stop.press('Enter');
  expect(await tookClick).toBe(false);
  await expect(button(page, 'Start transfers')).toBeEnabled();
});

test('a double click deletes one run, and a double tap one fault', async () => {
  const page = await open(linkTo(LOST_ACK));
  for (const preset of ['At least once', 'Idempotent', 'Transactional']) {
    await page.getByRole('radio', { name: preset }).click();
    await button(page, 'Run 4 transfers').click();
    await expect(phase(page)).not.toHaveAttribute('data-phase', 'empty');
    await judged(page);
  }
  await openHistory(page, 3);
  await button(page, /^Delete the run/)
    .last()
    .dblclick({ delay: 100 });
  await openHistory(page, 2);
  await expect(historyRows(page).first()).toContainText('Transactional');

  const phone = await open('/compare', { hasTouch: true, viewport: { width: 390, height: 844 } });
  const bins = button(phone, /^Remove: /);
  const { x, y } = await bins.first().boundingBox();
  await phone.touchscreen.tap(x + 20, y + 10);
  await phone.touchscreen.tap(x + 10, y + 10);
  await expect(bins).toHaveCount(1);
});

/** Runs in the page. Whatever reaches the document reaches React and the browser's own controls too. */
function watchClicks() {
  window.heard = [];
  for (const type of ['mousedown', 'click'])
    document.addEventListener(
      type,
      ({ isTrusted, detail }) => isTrusted && window.heard.push(`${type} ${detail}`),
      true,
    );
  window.addEventListener(
    'click',
    ({ target, detail }) => {
      if (detail === 1) window.metButton = target.closest('button') !== null;
    },
    true,
  );
  // The cells of the matrix are one button many times over, and so are the steps of a story.
  const nameOf = (one) =>
    one.dataset.cell
      ? 'a cell'
      : one.matches('section ol > li > [title]')
        ? 'a step'
        : (one.ariaLabel ?? one.textContent);
  window.enabledButtons = () =>
    [...document.querySelectorAll('button:enabled:not([aria-disabled=true])')]
      .filter((one) => one.checkVisibility({ visibilityProperty: true }))
      .map((one) => [nameOf(one).replace(/\d+/g, '#'), one]);
}

/** Runs in the page: the next button that has had no turn, one of an open popover first. */
function nextButton(done) {
  Object.assign(window, { heard: [], metButton: false });
  const inPopover = ([, one]) => Number(one.closest('[role=dialog]') !== null);
  const due = window.enabledButtons().filter(([name]) => !done.includes(name));
  const hasPopover = document.querySelector('[role=dialog]') !== null;
  for (const [name, one] of due.filter((entry) => inPopover(entry) === Number(hasPopover))) {
    one.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const { x, y, width, height } = one.getBoundingClientRect();
    const point = { x: x + width / 2, y: y + height / 2 };
    if (one.contains(document.elementFromPoint(point.x, point.y))) return { name, ...point };
  }
  return hasPopover ? 'popover' : undefined;
}

const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** False if the page had moved on, and the first click met no button. */
async function doubleClick(page, { name, x, y }) {
  await page.mouse.dblclick(x, y);
  const [heard, metButton] = await page.evaluate(() => [window.heard, window.metButton]);
  if (metButton) expect([...new Set(heard)], name).toEqual(['mousedown 1', 'click 1']);
  return metButton;
}

async function openRoom(page) {
  await button(page, 'Open a room').click();
  return page.locator('[data-code]').innerText();
}

const SCENES = {
  'the empty Lab': ['/'],
  'the Lab with a stream': [
    '/',
    async (page) => {
      await button(page, 'Start transfers').click();
      await sendsMore(page, 1);
    },
  ],
  'the Lab with a verdict': [
    linkTo(LOST_ACK),
    async (page) => {
      await button(page, 'Run 4 transfers').click();
      await judged(page);
    },
  ],
  Compare: [
    '/compare',
    async (page) => {
      await button(page, 'Run all four').click();
      await skipTo(page, 'Same 2 faults');
    },
  ],
  Check: ['/check', (page) => button(page, 'Spring Boot').click()],
  'What-if': ['/what-if', (page) => expect(button(page, 'Open this run in the Lab')).toBeVisible()],
  Present: ['/present', (page) => button(page, 'Use a sample').click()],
  'the lessons': ['/lessons'],
  'a lesson': ['/lessons#lost-ack'],
  'a challenge': [
    '/lessons',
    (page) => page.getByRole('link', { name: 'Break the idempotent producer' }).click(),
  ],
  'the workshop': ['/workshop'],
  'a room': ['/workshop', openRoom],
  'a seat': [
    '/workshop',
    async (page) => {
      await page.goto(`/join#${await openRoom(page)}`);
      await expect(page.getByRole('banner')).toContainText('seat 1');
    },
  ],
};

/** Names that have had their turn, in any scene. The switch to German would rename all others, and is like that to English. */
const done = ['DE'];

test.each(shareOf(Object.keys(SCENES)))(
  'no enabled button of %s hears a second click',
  { timeout: 180_000 },
  async (scene) => {
    const [path, arrange] = SCENES[scene];
    let missed: string[];
    const before = done.length;
    // A click may take other buttons away, so the scene is set again until each has had its turn.
    for (let round = 0; round === 0 || (missed.length > 0 && round < 6); round++) {
      const page = await open(path, { prepare: (page) => page.addInitScript(watchClicks) });
      page.on('filechooser', () => {});
      await expect(page.getByText('Connecting…')).toHaveCount(0);
      await expect(page.getByRole('main')).toBeVisible();
      await arrange?.(page);
      await drawn(page);
      const { pathname } = new URL(page.url());
      const atFirst = await page.evaluate(() => window.enabledButtons().map(([name]) => name));
      while (new URL(page.url()).pathname === pathname) {
        const next = await page.evaluate(nextButton, done);
        if (!next) break;
        if (next === 'popover') await page.keyboard.press('Escape');
        else if (await doubleClick(page, next)) done.push(next.name);
      }
      missed = atFirst.filter((name) => !done.includes(name));
      await page.close();
    }
    expect(missed).toEqual([]);
    expect(done.length).toBeGreaterThan(before);
  },
);
