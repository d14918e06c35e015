import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { stringify } from 'yaml';
import { tempFolder } from '../rooms/rig';
import { expect } from './harness';
import { button, judged, planFault, skipTo } from './lab-page';
import { unreadable } from './labels';
import { PHONE, predict, roomSuite, tolerate } from './room-page';

const { open, workshop } = roomSuite();
const SLOW = { timeout: 180_000 };

const [, SAMPLE] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/workshops.md', 'utf8'));
const load = (page, text) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'ours.yaml', mimeType: 'text/yaml', buffer: Buffer.from(text) });
const heading = (page) => page.getByRole('heading', { level: 1 });

async function confirmed(presenter, name) {
  presenter.once('dialog', (dialog) => dialog.accept());
  await button(presenter, name).click();
}

async function addToAgenda(presenter, text, title) {
  await load(presenter, text);
  await expect(presenter.getByText('is loaded')).toBeVisible();
  await presenter.getByRole('combobox', { name: 'Add an item…' }).selectOption({ label: title });
}

test(
  'a browser is one seat in every tab and after another room, reads no notes, and is called back',
  SLOW,
  async () => {
    const { origin, presenter, code, link } = await workshop();
    const first = await open(`${origin}/join`, { tolerate });
    // The join page makes the browser's key, by which all its tabs are one seat.
    await first.waitForFunction(() => localStorage.getItem('acklab.seat'));
    const [second, idle] = [await first.context().newPage(), await first.context().newPage()];
    await second.goto(`${origin}/join`);
    // This tab has said who it is before the seat is taken, and is welcomed only afterwards.
    const seated = first.getByText(`Room ${code}, seat 1`).waitFor({ timeout: 60_000 });
    await idle.routeWebSocket(/socket\.io/, (socket) => socket.close());
    await idle.route(/socket\.io.*sid=/, async (route) => {
      if (route.request().method() === 'GET') await seated;
      await route.continue();
    });
    const introduced = idle.waitForResponse((response) => response.request().method() === 'POST');
    await idle.goto(`${origin}/workshop`);
    await introduced;
    await Promise.all([first.goto(link), second.goto(link)]);
    for (const tab of [first, second, idle])
      await expect(tab.getByText(`Room ${code}, seat 1`)).toBeVisible();

    await button(presenter, 'All rooms').click();
    await expect(presenter.getByRole('button', { name: /opened .*, 1 seat$/ })).toHaveCount(1);
    await expect(presenter.getByRole('button', { name: /opened / })).toHaveCount(1);
    await button(presenter, 'Open a room').click();
    const other = await presenter.locator('[data-code]').innerText();
    for (const room of [other, code]) {
      await first.goto(`${origin}/join#${room}`);
      for (const tab of [first, second]) await expect(tab.getByText(`Room ${room}, seat 1`)).toBeVisible();
    }
    await button(presenter, 'All rooms').click();
    await presenter.getByRole('button', { name: code }).click();
    await expect(presenter.locator('[data-count]')).toHaveText('1 person');

    for (const id of ['lost-ack', 'break-idempotence']) {
      const trainer = await open(`/lessons#${id}`);
      await expect(trainer.getByText('Trainer’s notes')).toBeVisible();
      await second.goto(`${origin}/lessons#${id}`);
      await expect(button(second, 'Run')).toBeEnabled();
      await expect(second.getByText('Trainer’s notes')).toHaveCount(0);
    }

    await button(first, 'Another room').click();
    await button(presenter, 'Call everyone back').click();
    for (const tab of [first, second, idle]) await expect(heading(tab)).toHaveText('Arrival');
  },
);

test('a challenge counts in the sandbox or says why not, and phone and desk agree on it', SLOW, async () => {
  const { presenter, link, agenda, server, start } = await workshop();
  const seat = await open(link, { tolerate, viewport: { width: 1280, height: 720 } });
  const mark = seat.locator('[data-mark]');
  const count = presenter.locator('[data-count]');
  const run = async () => {
    await button(seat, /^Run \d+ transfers$/).click();
    await judged(seat);
  };
  await agenda('Break the idempotent producer');
  await expect(heading(seat)).toHaveText('Break the idempotent producer');
  await button(seat, 'Sandbox').click();
  await seat.getByRole('radio', { name: 'At least once' }).click();
  await run();
  await expect(mark).toContainText(/does not count.*enable\.idempotence/);
  await button(seat, 'Load the challenge').click();
  await planFault(seat, 'crash-producer', 5);
  await run();
  await expect(mark).toHaveAttribute('data-mark', 'won');
  await expect(count).toHaveText('1 of 1 solved');

  await seat.getByRole('link', { name: 'Back to the room' }).click();
  await server.crash();
  await start();
  await seat.reload();
  await expect(mark).toHaveAttribute('data-mark', 'won');
  await button(presenter, 'Seat 1: online, done').last().click();
  await expect(presenter.locator('[data-phase=judged]')).toContainText('transfer 5 was stored twice');
  await confirmed(presenter, 'Reset this step');
  await expect(count).toHaveText('0 of 1 solved');
  await expect(mark).toHaveCount(0);

  await button(seat, 'Sandbox').click();
  await confirmed(presenter, 'End the room');
  await expect(seat.getByText('The workshop has ended.')).toBeVisible();
  await expect(seat.getByText('Runs need the presenter’s link')).toHaveCount(0);
});

test(
  "no click closes a vote by the way, and the trainer's hand-out outlives agenda and room",
  SLOW,
  async () => {
    const title = 'Our payment service';
    const { presenter, link, agenda } = await workshop((page) => addToAgenda(page, SAMPLE, title));
    const seat = await open(link, { tolerate });
    await agenda('Opening poll');
    await predict(seat, 'False');

    await agenda('Closing poll');
    await expect(heading(presenter)).toHaveText('Closing poll');
    await button(presenter, 'Back').click();
    await expect(heading(seat)).toHaveText(`${title} 1/2`);
    await predict(seat, 'Twice');
    for (const name of ['Reveal', 'Run', 'Skip to the verdict'])
      await button(presenter, name).dblclick({ delay: 20 });
    await judged(presenter);
    for (const phase of ['Explain', 'Change one thing', 'Predict']) {
      await button(presenter, 'Next').dblclick({ delay: 20 });
      await expect(presenter.locator('li[aria-current=step]')).toHaveText(phase);
    }
    await predict(seat, 'Once');

    await button(presenter, 'Edit').click();
    await button(presenter, `Remove ${title}`).click();
    await expect(heading(seat)).toHaveText('Closing poll');
    const [saved] = await Promise.all([
      presenter.waitForEvent('download'),
      confirmed(presenter, 'End the room'),
    ]);
    await expect(seat.getByText('The workshop has ended.')).toBeVisible();
    const file = `${tempFolder()}/handout.html`;
    await saved.saveAs(file);
    const paper = await open(pathToFileURL(file).href);
    await expect(paper.locator('.results td')).toHaveText(['Twice: 1', 'Twice', 'Once: 1', 'Not run']);
    await expect(paper.locator('.poll td').first()).toHaveText('100% (False: 1)');

    await presenter.goto(await paper.getByRole('link', { name: 'Replay' }).first().getAttribute('href'));
    await button(presenter, 'Run 10 transfers').click();
    await skipTo(presenter, 'transfer 3 was stored twice');
    await judged(presenter);
  },
);

test('the self-check passes the 90 minutes, and names the step whose run contradicts it', SLOW, async () => {
  const page = await open('/workshop', { viewport: { width: 1280, height: 720 } });
  const check = page.locator('[data-self-check]');
  await button(page, 'Check the agenda').click();
  await expect(check.getByRole('status')).toContainText(/All \d\d runs went as their texts say/, {
    timeout: 60_000,
  });
  await expect(check.locator('[data-check=ready]')).toHaveCount(7);
  await addToAgenda(
    page,
    SAMPLE.replace('claims: { copies: 1 }', 'claims: { copies: 2 }'),
    'Our payment service',
  );
  await expect(check.getByRole('status')).toHaveCount(0);
  await button(page, 'Check the agenda').click();
  await expect(check.locator('[data-check=blocked]')).toContainText(
    /Our payment service.*Step 2:.*copies: 1 ≠ 2/,
    { timeout: 60_000 },
  );
  await expect(check.getByRole('status')).toContainText('1 item cannot be taught');
});

test('the agenda on consumers replaces an edited one undoably, and a room asks its own poll', async () => {
  const page = await open('/workshop');
  await button(page, 'Remove Arrival').click();
  await page.getByRole('radio', { name: 'Consumers' }).click();
  await expect(button(page, 'Remove The worker pool')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(page.getByText('85 minutes')).toBeVisible();
  await page.getByRole('radio', { name: 'Consumers' }).click();
  await button(page, 'Open a room').click();
  await page.getByRole('button', { name: /Opening poll on consumers/ }).click();
  await expect(page.getByText('A single message can hold up its whole partition.')).toBeVisible();
});

test('a lesson file tells all its mistakes, its copies are told apart, and its removal can be undone', async () => {
  const page = await open('/lessons');
  await load(
    page,
    SAMPLE.replace('message: 3\n    measure', 'message: 30\n    measure').replace(
      '{ enable.idempotence: true }',
      '{ acks: 7 }',
    ),
  );
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    /steps\[0\]\.message.*steps\[1\]\.change/s,
  );
  const own = page.getByRole('link', { name: /^Our payment service/ });
  await load(page, SAMPLE);
  await expect(own).toHaveText('Our payment service');
  await load(page, SAMPLE.replace('And now?', 'And this time?'));
  const both = ['Our payment service (older copy 1)', 'Our payment service (newest)'];
  await expect(own).toHaveText(both);
  await button(page, `Remove ${both[0]}`).dblclick({ delay: 20 });
  await expect(own).toHaveText('Our payment service');
  await button(page, 'Undo').click();
  await page.reload();
  await expect(own).toHaveText(both);
});

test('the longest texts that a lesson may have fit the projector and a phone, in German', SLOW, async () => {
  const text = (length, start = '') =>
    `${start}Überweisung wird vom Broker zweimal gespeichert `.repeat(12).slice(0, length);
  const step = {
    lead: text(160),
    question: text(120),
    scenario: { consumer: {}, faults: [{ kind: 'lose-ack', message: 3 }] },
    message: 3,
    measure: 'copies',
    options: [0, 1, 2, 3].map((is) => ({ is, text: text(60, `${is} `) })),
    explanation: text(500),
  };
  const lesson = stringify({ title: 'Lang', takeaway: text(300), steps: [step] });
  const { origin, presenter, link, agenda } = await workshop((page) => addToAgenda(page, lesson, 'Lang'));
  const phone = await open(`${origin}/join`, PHONE);
  for (let guess = 0; guess <= 10; guess++) {
    await phone.getByLabel('Raumcode').fill(`0000${guess}`);
    await phone.getByLabel('Raumcode').press('Enter');
  }
  await expect(phone.getByRole('main').getByRole('alert')).toHaveText(
    'Zu viele falsche Codes. Bitte die Seite neu laden.',
  );
  await phone.reload();
  await expect(phone.getByLabel('Raumcode')).toBeVisible();
  await phone.goto(link);
  expect(await presenter.locator('[data-address]').textContent()).toBe(
    `${origin.slice('http://'.length)}/join`,
  );

  await presenter.getByRole('radio', { name: 'DE' }).click();
  const look = async (name) => {
    for (const viewport of [
      { width: 1280, height: 720 },
      { width: 1024, height: 768 },
    ]) {
      await presenter.setViewportSize(viewport);
      expect(await unreadable(presenter, '[data-stage]'), name).toEqual([]);
    }
    expect(await unreadable(phone, '[data-slide]'), name).toEqual([]);
  };
  for (const name of [
    'Ankommen',
    'Umfrage zu Beginn',
    'Den idempotenten Producer überlisten',
    'Handout',
    'Lang',
  ]) {
    await agenda(new RegExp(`${name}$`));
    await expect(heading(phone)).toContainText(name === 'Handout' ? 'Workshop' : name);
    await look(name);
  }
  await button(presenter, 'Beamer').click();
  for (const [press, shown] of [
    ['Aufdecken', '[data-total="0"]'],
    ['Ausführen', '[data-phase=paused]'],
    ['Fortsetzen', '[data-phase=judged]'],
    ['Weiter', 'h2[data-answer]'],
  ]) {
    await button(presenter, press).click();
    for (const page of [presenter, phone]) await expect(page.locator(shown)).toBeVisible();
    await look(press);
  }
});
