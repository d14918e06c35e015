import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { test } from 'vitest';
import { tempFolder } from '../rooms/rig';
import { expect } from './harness';
import { button } from './lab-page';
import { option, PHONE, predict, roomSuite, tolerate } from './room-page';

const { open, workshop } = roomSuite();

const totals = (page) => page.locator('[data-total]');
const overflow = (page, selector) =>
  page
    .locator(selector)
    .evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);

async function expectAccessible(...pages) {
  for (const page of pages) {
    const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).analyze();
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
  }
}

test('a presenter and three participants get through a lesson, though the server is killed', {
  timeout: 240_000,
}, async () => {
  const { origin, start, server, presenter, code, link } = await workshop();
  await expect(presenter).toHaveURL(`${origin}/workshop`);
  await expect(presenter.getByRole('img', { name: `QR code for ${link}` })).toBeVisible();
  const phone = await open(link, PHONE);
  expect(await phone.evaluate(() => window.isSecureContext)).toBe(false);
  const laptop = await open(`${origin}/join`, { tolerate });
  await laptop.getByLabel('Room code').fill(code.toLowerCase());
  await button(laptop, 'Join').click();
  await expect(presenter.locator('[data-count]')).toHaveText('2 people');

  await presenter.getByRole('button', { name: /The lost ack/ }).click();
  await expect(presenter.getByText('Point at retries=0')).toBeVisible();
  await button(presenter, 'Projector').click();
  await expect(presenter.getByText('Point at retries=0')).toHaveCount(0);
  await expect(presenter.getByRole('main')).toBeFocused();
  await expect(presenter.getByRole('navigation')).toHaveCount(0);
  await predict(phone, 'Genau einmal');
  await predict(laptop, 'Not at all');
  await expect(presenter.locator('[data-count]')).toHaveText('2 of 2 voted');
  for (const page of [presenter, phone, laptop]) await expect(totals(page)).toHaveCount(0);
  expect(await overflow(phone, 'html')).toEqual([0, expect.any(Number)]);

  await server.crash();
  await expect(phone.getByRole('alert').first()).toContainText('Verbinde neu');
  await expect(presenter.getByRole('alert').first()).toContainText('No connection');
  await expect(button(presenter, 'Reveal')).toBeDisabled();
  expect((await start()).url).toBe(server.url);
  const late = await open(link, { tolerate });
  await predict(late, 'Don’t know');
  await laptop.reload();
  await expect(option(laptop, 'Not at all')).toHaveAttribute('aria-pressed', 'true');
  await expect(presenter.locator('[data-count]')).toHaveText('3 of 3 voted');
  await button(presenter, 'Show of hands').click();
  await presenter.getByRole('spinbutton', { name: 'Twice' }).fill('4');
  await button(presenter, 'Show of hands').click();

  const next = async (label) => {
    await expect(button(presenter, label)).toBeEnabled();
    expect([await overflow(presenter, 'html'), await overflow(presenter, '[data-slide]')].flat()).toEqual([
      0, 0, 0, 0,
    ]);
    await presenter.keyboard.press('PageDown');
  };
  const phase = (name) => expect(presenter.locator('[aria-current=step]')).toHaveText(name);
  for (const [step, answer, german] of [
    [1, 'Exactly once', 'Genau einmal'],
    [2, 'Twice', 'Zweimal'],
    [3, 'Exactly once', 'Genau einmal'],
  ]) {
    await expect(phone.getByRole('heading', { level: 1 })).toContainText(`${step}/3`);
    if (step > 1) await predict(phone, 'Genau einmal');
    await next('Reveal');
    await expect(totals(phone)).toHaveText(step === 1 ? ['1', '1', '4', '1'] : ['0', '1', '0', '0']);
    if (step === 2) await expectAccessible(phone);
    await next('Run');
    for (const page of [presenter, phone, laptop])
      await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'paused');
    await expect(presenter.locator('[data-picture=flow]')).toContainText('Ack lost');
    await expect(presenter.locator('[data-picture=flow]')).not.toContainText('Retry');
    await expect(button(laptop, 'Skip to the verdict')).toHaveCount(0);
    if (step === 2) await next('Play on');
    else await button(presenter, 'Skip to the verdict').click();
    for (const page of [presenter, phone])
      await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'judged');
    await next('Next');
    for (const page of [presenter, laptop, late])
      await expect(page.locator('h2[data-answer]')).toHaveText(answer);
    await expect(phone.locator('h2[data-answer]')).toHaveText(german);
    if (step === 2) await expectAccessible(presenter);
    await next('Next');
    await phase(step < 3 ? 'Change one thing' : 'Takeaway');
    if (step < 3) await next('Next');
  }

  const [saved] = await Promise.all([phone.waitForEvent('download'), button(phone, 'Handout').click()]);
  const file = `${tempFolder()}/handout.html`;
  await saved.saveAs(file);
  expect(readFileSync(file, 'utf8')).not.toMatch(
    /<script|<link|src=|(?<!<a class="replay" href=")https?:\/\/(?!www\.w3\.org)/,
  );
  await phone.context().setOffline(true);
  await phone.goto(pathToFileURL(file).href);
  await expect(phone.getByText('2 von 3 Vorhersagen richtig.')).toBeVisible();
  await expect(phone.locator('.results td')).toHaveText(
    ['Genau einmal', 'Zweimal', 'Genau einmal'].flatMap((result) => ['Genau einmal', result]),
  );
  await expect(phone.locator('.results code').first()).toContainText('retries=0');
  await expect(phone.locator('pre').last()).toBeHidden();
  await phone.getByText(/^Anhang/).click();
  await expect(phone.locator('pre').last()).toBeVisible();
  await expect(phone.locator('figure > svg')).toHaveCount(3);
  await expect(phone.locator('pre').last()).toContainText('enable.idempotence: true');
  await expect(phone.getByRole('rowheader', { name: 'Idempotent' })).toBeVisible();
});

test('a seat drops out, wins a challenge, is shown, is called back from its sandbox, and changes its mind', {
  timeout: 180_000,
}, async () => {
  const { presenter, link } = await workshop();
  const seat = await open(link, { tolerate });
  const agenda = (name) =>
    presenter.getByRole('region', { name: 'Agenda' }).getByRole('button', { name }).click();
  const believe = async (name) => {
    const choice = seat
      .getByRole('group', { name: /no transfer is ever in the log twice/ })
      .getByRole('button', { name });
    await choice.click();
    await expect(choice).toHaveAttribute('aria-pressed', 'true');
  };
  await agenda('Opening poll');
  await believe('True');

  await seat.context().setOffline(true);
  await expect(seat.getByRole('alert').first()).toContainText('Reconnecting');
  await agenda('Break the idempotent producer');
  await seat.context().setOffline(false);
  await button(seat, 'Add fault').click();
  await seat.getByRole('dialog').getByRole('combobox').first().selectOption('crash-producer');
  await seat.getByRole('dialog').locator('[type=submit]').click();
  await button(seat, 'Run').click();
  await expect(seat.locator('[data-mark]')).toHaveAttribute('data-mark', 'won');
  await expect(presenter.locator('[data-count]')).toHaveText('1 of 1 solved');
  await button(presenter, 'Edit').click();
  await expectAccessible(seat, presenter);
  await button(presenter, 'Done').click();
  await button(presenter, 'Seat 1: online, done').last().click();
  await expect(presenter.locator('[data-phase=judged]')).toContainText('transfer 6 was stored twice');

  await button(seat, 'Sandbox').click();
  await expect(button(seat, 'Start transfers')).toBeEnabled();
  const preview = seat.locator('[data-preview]');
  await expect(preview).toHaveAttribute('data-preview', 'withheld');
  await agenda(/Hand-?out/);
  await expect(preview).toHaveAttribute('data-preview', 'judged');
  await agenda(/The lost ack/);
  await expect(preview).toHaveAttribute('data-preview', 'withheld');
  await agenda('Closing poll');
  await button(presenter, 'Call everyone back').click();
  await expect(seat.getByRole('heading', { level: 1 })).toHaveText('Closing poll');
  await believe('False');
  await button(presenter, 'Reveal').click();
  await expect(presenter.locator('[data-share=before]').first()).toHaveText('Before0%');
  await expect(presenter.locator('[data-share=after]').first()).toHaveText('After100%');
});

test("alone, a trainer's own lesson is answered by its run, and progress outlasts a reload", async () => {
  const page = await open('/lessons');
  const title = '<img src=x onerror=alert(1)>';
  const [, sample] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/workshops.md', 'utf8'));
  const load = (text) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'ours.yaml', mimeType: 'text/yaml', buffer: Buffer.from(text) });
  await load(sample.replace('measure: copies', 'measure: copy'));
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    'line 11: steps[0].measure must be one of',
  );
  await load(
    sample.replace('Our payment service', title).replace('copies: 2', 'copies: 1').replace('400', '0'),
  );
  await page.getByRole('link', { name: title }).click();
  await option(page, 'Twice').press('Space');
  await page.keyboard.press('PageDown');
  await expect(page.locator('[data-slide]:focus-within')).toBeVisible();
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'paused');
  await page.keyboard.press('PageDown');
  await expect(page.locator('[data-phase]')).toHaveAttribute('data-phase', 'judged');
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('h2[data-answer]')).toHaveText('Twice');
  await expect(page.getByRole('main')).toContainText('Predicted correctly');
  await expect(page.getByRole('main')).toContainText('went differently');
  await expect(page.getByRole('main')).not.toContainText('The retry looks like a new message');
  await page.reload();
  await expect(page.locator('[aria-current=step]')).toHaveText('Explain');
  await button(page, 'All lessons').click();
  await expect(page.getByRole('listitem').filter({ hasText: title })).toContainText('1 of 2 questions');
});
