import { test } from 'vitest';
import { browserSuite, expect } from './harness';
import {
  button,
  choose,
  counter,
  historyRows,
  linkTo,
  openHistory,
  picture,
  planFault,
  saved,
  sendsMore,
  skipTo,
  type,
  unfold,
  verdict,
} from './lab-page';

const open = browserSuite();

const preset = (page, name) => page.getByRole('radio', { name });

test('the controls follow a switch that the plan makes', async () => {
  const changes = [{ message: 4, producer: { 'enable.idempotence': true } }];
  const page = await open(linkTo({ application: { intervalMs: 400 }, changes }));
  await button(page, 'Start transfers').click();
  await expect(preset(page, 'Idempotent')).toBeChecked();
  await choose(page, 'At least once');
  await sendsMore(page, 2);
  await expect(page.getByText('from the next send')).toHaveCount(0);
  await button(page, 'Lose next ack').click();
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');
  await expect(preset(page, 'At least once')).toBeChecked();
});

test('no control shows a value that the run does not use', async () => {
  const page = await open();
  await choose(page, 'Idempotent');
  await button(page, 'Start transfers').click();
  await unfold(page, 'Producer');
  await page.getByRole('radio', { name: '1', exact: true }).click();
  await expect(page.getByText(/Not taken.*Idempotence needs acks=all/)).toBeVisible();
  await expect(page.getByRole('radio', { name: 'all', exact: true })).toBeChecked();
  await type(page, 'retries', -1);
  await expect(page.getByText('“-1” was not taken')).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'retries', exact: true })).toHaveValue('5');
});

test('a held request leaves time to read it, and its countdown goes on after a reload', async () => {
  const page = await open();
  const left = async () => Number((await page.getByRole('timer').innerText()).match(/[\d.]+/)[0]);
  await button(page, 'Start transfers').click();
  await button(page, 'Hold next request').click();
  expect(await left()).toBeGreaterThan(5);
  await expect.poll(left).toBeLessThan(12.5);
  await page.reload();
  expect(await left()).toBeLessThan(12.6);
});

test('Compare gives no tick for a fault that never ran, and its report names that fault', async () => {
  const page = await open(linkTo({ consumer: {}, expect: { ledger: {} } }));
  await page.getByRole('link', { name: 'Compare' }).click();
  for (let fault = 0; fault < 2; fault++)
    await button(page, /^Remove: /)
      .first()
      .click();
  await planFault(page, 'crash-consumer', 3);
  for (const name of ['At least once', 'Transactional']) {
    await button(page, `Edit ${name}`).click();
    await button(page, `Remove ${name}`).click();
    await page.keyboard.press('Escape');
  }
  await button(page, 'Add the Lab’s').click();
  await button(page, 'Run all three').click();
  await expect(verdict(page)).toHaveText('Same fault, 3 set-ups: 1 duplicates, 2 are untested');
  await expect(picture(page, 'Idempotent')).toContainText('Untested: no fault fired');
  await expect(picture(page, 'Idempotent').locator('[data-phase] .text-stored')).toHaveCount(0);
  await expect(picture(page, 'At least once')).toContainText('stored once. Booked more than once.');

  await button(page, 'Edit At least once').click();
  await unfold(page, 'Consumer');
  await page.getByRole('switch', { name: 'Run a consumer' }).click();
  await page.keyboard.press('Escape');
  await button(page, 'Run all three').click();
  await expect(verdict(page)).toContainText('3 are untested');
  const report = await saved(page, 'Report');
  expect(report).toMatch(/Crash the consumer.*not in this run/s);
  expect(report).toContain('Untested: no fault fired');
});

test('the default comparison’s report tells the deduplicated message', async () => {
  const page = await open('/compare');
  await button(page, 'Run all four').click();
  await skipTo(page, 'Same 2 faults');
  expect(await saved(page, 'Report')).toMatch(/<h2>Idempotent: [^<]* 6</);
});

test('a report bears the date of its run', async () => {
  const page = await open(linkTo({}), {
    prepare: (page) => page.clock.setSystemTime('2024-03-05T12:00:00Z'),
  });
  await button(page, 'Run 10 transfers').click();
  await openHistory(page, 1);
  await page.clock.setSystemTime('2024-04-09T12:00:00Z');
  await historyRows(page).getByRole('button').first().click();
  await button(page, 'Share').click();
  expect(await saved(page, /^Report/)).toContain('Run on March 5, 2024');
});

test('a scenario that cannot run as planned is not called ready', async () => {
  const page = await open(
    linkTo({ application: { messages: 5 }, faults: [{ kind: 'lose-ack', message: 7 }] }),
  );
  await expect(page.getByRole('main').getByRole('status')).toContainText('It can only run as a stream');
  await expect(button(page, 'Run 5 transfers')).toBeDisabled();
});

test('What-if says where requests and bytes were counted', async () => {
  const page = await open('/what-if');
  // The count shares the server with the matrix, which fills in meanwhile.
  await expect(picture(page, 'What it costs')).toContainText('counted here (Embedded cluster)', {
    timeout: 90_000,
  });
});
