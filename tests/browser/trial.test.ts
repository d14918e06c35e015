import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { scratchFolder } from '../support/cli';
import { BOOKED, INPUT, launchOn, worker } from '../support/service';
import { browserSuite, expect } from './harness';
import { button, counter, judged, picture, verdict } from './lab-page';

const open = browserSuite();

test("acklab trial's link fills its table live, and a cell opens in the Lab once the command has ended", async () => {
  // Each run waits for a file of the test's, and takes it away unless the gate is open for good.
  const gates = scratchFolder();
  const before = `cd ${gates}; until [ -e open ] || rm once 2>/dev/null; do sleep 0.05; done`;
  const flags = ['--plans', '2', '--messages', '4', '--before', before];
  const trial = launchOn('trial', INPUT, BOOKED, flags, worker('commit=after'));
  const [, link] = await trial.printed(/live at (\S+)\n/);
  const page = await open(link, { tolerate: /ERR_CONNECTION|WebSocket/ });
  const cellOf = (name) => page.getByRole('row', { name }).locator('[data-state]').first();
  await expect(cellOf('No fault')).toHaveText('running');

  const stranger = await open(link.replace(/trial=.*/, 'trial=guessed'), {
    tolerate: /ERR_CONNECTION|WebSocket/,
  });
  await expect(stranger.getByRole('heading')).toHaveText('There is no trial at this address');
  await stranger.close();

  writeFileSync(join(gates, 'once'), '');
  await expect(cellOf('No fault')).toHaveText('intact');
  await expect(cellOf('Crash before a commit is stored')).toHaveText('waiting');
  await expect(page.getByRole('status')).toHaveText('0 of 2 plans done');

  writeFileSync(join(gates, 'open'), '');
  expect((await trial.ended).status).toBe(1);
  await expect(page.getByText('The command has ended')).toBeVisible();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Failed');
  await expect(page.locator('[data-finding] [data-command]')).toContainText("--fault 'kind: crash-consumer");
  await expect(page.getByRole('region', { name: 'Not covered' })).toContainText('beyond --plans');

  await cellOf('Crash before a commit is stored').click();
  await expect(verdict(page)).toContainText('booked twice');
  await expect(counter(page, 'bookedTwice')).toHaveText('1 booked twice');
  await expect(page.getByRole('region', { name: 'Instances' })).toContainText('Instance 1SIGKILL');
  await expect(picture(page, 'Consumer group').locator('[data-state=bookedAgain]')).toHaveText('m1');
  await expect(page.locator('body')).not.toContainText(/EUR|transfer|Run again|If it died now|No connection/);

  await button(page, 'Back to the trial').click();
  await cellOf('No fault').click();
  await expect(counter(page, 'bookedTwice')).toHaveText('0 booked twice');
  await page.goBack();
  await expect(cellOf('Crash before a commit is stored')).toHaveText('1 duplicated');
});

test("acklab proxy's link offers a service the faults that can hit it, and counts only what was seen", async () => {
  const gate = join(scratchFolder(), 'open');
  const before = ['--before', `until [ -e ${gate} ]; do sleep 0.05; done`];
  const proxy = launchOn('proxy', '--json', INPUT, before, worker('commit=after'));
  const [, link] = await proxy.printed(/live at (\S+)\n/);
  const page = await open(link, { tolerate: /ERR_CONNECTION|WebSocket/ });
  await expect(page.getByRole('heading', { name: 'Your service' })).toBeVisible();
  await expect(button(page, 'Lose next ack')).toHaveCount(0);
  await button(page, 'Crash consumer').click();
  await expect(button(page, 'Crash consumer')).toHaveAttribute('data-armed');
  writeFileSync(gate, '');
  expect(JSON.parse((await proxy.ended).stdout).faults).toEqual([{ kind: 'crash-consumer', fired: 1 }]);
  await judged(page);
  // Without --booked nothing is known of bookings.
  await expect(picture(page, 'Consumer group').locator('[data-state=delivered]')).toHaveCount(10);
  await expect(counter(page, 'bookedTwice')).toHaveCount(0);
});
