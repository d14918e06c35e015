import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { browserSuite, expect } from './harness';
import { button, historyRows, judged, linkTo, openHistory, saved, type, unfold } from './lab-page';

const open = browserSuite();
const LOST_ACK = { application: { messages: 4 }, faults: [{ kind: 'lose-ack', message: 3 }] };
const GERMAN = { locale: 'de-DE', viewport: { width: 1024, height: 768 } };

/** The texts of those elements that are cut, or that leave the window. */
const cutOff = (locator) =>
  locator.evaluateAll((all) =>
    all
      .filter((one) => {
        const { left, right } = one.getBoundingClientRect();
        return (
          one.scrollWidth > one.clientWidth + 1 ||
          one.scrollHeight > one.clientHeight + 2 ||
          left < 0 ||
          right > innerWidth
        );
      })
      .map((one) => one.textContent),
  );

test('Compare’s names are whole at 1024x768 in German, and its editor fits a phone', async () => {
  const page = await open('/compare', GERMAN);
  const names = page.getByRole('region').locator('h2, dt');
  await expect(names.first()).toBeVisible();
  expect(await cutOff(names)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 740 });
  await button(page, 'Transaktional bearbeiten').click();
  await expect(page.getByRole('dialog')).toBeInViewport({ ratio: 1 });
});

test('a sweep’s row names are whole, and hold no invisible character', async () => {
  const page = await open('/what-if', { viewport: GERMAN.viewport });
  await button(page, 'Configurations').click();
  for (const name of ['enable.idempotence', 'min.insync.replicas', 'awaitEachSend'])
    await page.getByRole('checkbox', { name }).check();
  await page.getByRole('dialog').getByRole('button', { name: /8/ }).click();
  const names = page.locator('[data-arrows] th code');
  await expect(names).toHaveCount(24);
  expect(await cutOff(names)).toEqual([]);
  expect(await page.content()).not.toContain('\u200b');
});

test('a long title leaves the verdict in sight in the history', async () => {
  const page = await open(linkTo({ ...LOST_ACK, title: 'A long title '.repeat(12) }));
  await button(page, 'Run 4 transfers').click();
  await openHistory(page, 1);
  await expect(historyRows(page).getByText('1 duplicated')).toBeInViewport({ ratio: 1 });
});

test('the focus stays near a control that goes', async () => {
  const page = await open(linkTo(LOST_ACK));
  const press = async (name, around) => {
    await button(page, name).first().press('Enter');
    await expect(button(page, name)).toHaveCount(0);
    await expect(page.locator(`${around} :focus, ${around}:focus`)).toHaveCount(1);
  };
  await button(page, 'Run 4 transfers').click();
  await judged(page);
  await button(page, /^Previous moment/).click();
  await press('To the verdict', 'main');
  await press(/^Rerun/, 'main');
  await judged(page);
  await press('Close', 'main');
  await press(/^Remove: /, '[aria-label="Fault plan"]');
});

test('in Present the clicker goes on after a click on a control, and changes nothing', async () => {
  const page = await open('/present');
  await page.getByRole('textbox').focus();
  await page.keyboard.insertText(readFileSync('tests/fixtures/configs/07-spring-profiles.yml', 'utf8'));
  await expect(button(page, 'Next')).toBeEnabled();
  await page.keyboard.press('ArrowRight');
  const version = page.locator('[data-slide=verdict]').getByRole('combobox', { name: 'Version' });
  await version.click();
  await page.keyboard.press('Escape');
  await expect(version).toBeFocused();
  const chosen = await version.inputValue();
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('[data-slide=guess]')).toBeVisible();
  await page.keyboard.press('ArrowLeft');
  await expect(version).toHaveValue(chosen);
});

test('the editor numbers its lines, and its errors are German on a German page', async () => {
  const page = await open('/', GERMAN);
  await button(page, 'Öffnen').click();
  for (const [text, error] of [
    ['producer:\n  acks: 2', 'Zeile 2, producer.acks: „2“ passt nicht. Hier möglich: 0, 1, all'],
    ['producer:\n  retrys: 2', 'Ist „retries“ gemeint?'],
    ['faults: [{ kind: loose-ack }]', 'Ist „lose-ack“ gemeint?'],
    ['producer:\n\tacks: 1', 'Zeile 2: YAML wird mit Leerzeichen eingerückt'],
    ['producer: { acks: 1, enable.idempotence: true }', 'Idempotenz braucht acks=all'],
  ]) {
    await page.getByRole('dialog').getByRole('textbox').fill(text);
    await button(page, 'Übernehmen').click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(error);
  }
  await expect(page.locator('.cm-lineNumbers')).toContainText('1');
});

test('too many replicas are refused before the run', async () => {
  const page = await open();
  await unfold(page, 'Topic');
  await type(page, 'replication.factor', 5);
  await expect(page.getByText('This cluster has three brokers')).toBeVisible();
  await expect(button(page, 'Start transfers')).toBeDisabled();
  await expect(button(page, 'Run 10 transfers')).toBeDisabled();
});

test('no part of a report that is printed whole is tall enough to leave half a page blank', async () => {
  const page = await open(
    linkTo({ consumer: { output: true }, faults: [{ kind: 'crash-consumer', message: 3 }] }),
  );
  await button(page, 'Run 10 transfers').click();
  await judged(page);
  await button(page, 'Share').click();
  const report = await saved(page, /^Report/);
  // The printable part of A4, in pixels.
  const paper = await open('about:blank', { viewport: { width: 673, height: 1005 } });
  await paper.emulateMedia({ media: 'print' });
  await paper.setContent(report);
  const heights = await paper
    .locator('main *')
    .evaluateAll((all) =>
      all.filter((one) => getComputedStyle(one).breakInside === 'avoid').map((one) => one.offsetHeight),
    );
  expect(heights.length).toBeGreaterThan(10);
  expect(Math.max(...heights)).toBeLessThan(0.45 * 1005);
});
