import { test } from 'vitest';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';
import { button, counter, judged, picture } from './lab-page';

const open = browserSuite();
const MOST_STOPS = 50;

async function tabTo(control, key = 'Tab') {
  await expect(control).toBeVisible();
  const element = await control.elementHandle();
  for (let stop = 0; stop < MOST_STOPS && !(await element.evaluate((it) => it.matches(':focus'))); stop++)
    await control.page().keyboard.press(key);
  await expect(control).toBeFocused();
  await expect(control).toHaveCSS('outline-style', 'solid');
}

async function press(page, name) {
  await tabTo(button(page, name));
  await expect(button(page, name)).toBeEnabled();
  await page.keyboard.press('Enter');
}

test('the Lab works by keyboard alone, and the focus comes back from a held request and a popover', async () => {
  const page = await open('/', { viewport: { width: 1280, height: 720 } });
  await press(page, 'Start transfers');
  await press(page, 'Hold next request');
  await expect(button(page, 'Let it pass')).toBeFocused();
  await press(page, 'Lose its ack');
  await expect(button(page, 'Hold next request')).toBeFocused();
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');
  await tabTo(button(page, 'Stop and judge'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await judged(page);
  await expect(picture(page, 'Story')).toContainText('It is stored again');
  const flow = picture(page, 'Message flow');
  await expect(flow.locator('[tabindex="0"]')).toHaveCount(1);
  await tabTo(flow.getByRole('toolbar'));
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(flow.getByRole('button').nth(1)).toBeFocused();

  for (const name of ['History', 'Code']) {
    await press(page, name);
    await expect(page.getByRole('dialog').locator(':focus')).toBeVisible();
    if (name === 'Code') await expectNoSeriousFinding(page);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(button(page, name)).toBeFocused();
  }
});
