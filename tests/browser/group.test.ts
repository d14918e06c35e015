import { test } from 'vitest';
import { expectNoSeriousFinding } from './axe';
import { browserSuite, expect } from './harness';
import { button, counter, judged, linkTo, picture, sendsMore, stop, type, unfold } from './lab-page';
import { unreadable } from './labels';

const open = browserSuite();
const PROJECTOR = { viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' } as const;

const owners = (page) =>
  page.locator('[data-owner]').evaluateAll((all) => all.map(({ dataset }) => Number(dataset.owner)).sort());

test('a live pause books twice, and a live rebalance gives the new member a partition', async () => {
  const page = await open(
    linkTo({
      topic: { partitions: 3 },
      application: { keys: 0, intervalMs: 100 },
      consumer: { members: 2, 'heartbeat.interval.ms': 200 },
    }),
    PROJECTOR,
  );
  const group = picture(page, 'Consumer group');
  await button(page, 'Start transfers').click();
  await sendsMore(page, 2);
  await expect(group.locator('[data-member]')).toHaveCount(2);

  await button(page, 'Freeze a member').click();
  await expect(counter(page, 'bookedTwice')).toHaveText('1 booked twice');
  for (const event of ['consumer-frozen', 'session-ended', 'consumer-woke'])
    await expect(group.locator(`[data-event=${event}]`)).toHaveCount(1);
  await expect(group).toContainText('Commit refused');

  await button(page, 'Add a member').click();
  await expect.poll(() => owners(page)).toEqual([1, 2, 3]);
  await expect(group.locator('[data-member="3"] [data-standing=assigned]').first()).toBeVisible();

  await stop(page);
  await expect(counter(page, 'bookedTwice')).toHaveText('1 booked twice');
  await expect(page.locator('[data-sessions-ended]')).toHaveText('1 session ended early');
  await expect(group.locator('[data-lag]')).toHaveAttribute('data-lag', '0');
  await expect(group).toBeInViewport({ ratio: 1 });
  expect(await unreadable(page, '[data-picture]')).toEqual([]);
  await expectNoSeriousFinding(page);
  await page.getByRole('radio', { name: 'Charts' }).click();
  await expect(page.locator('[data-chart=lag]')).toContainText('0 behind');
});

test('once the producer is done, a commit can be held by keyboard, and a crash costs what the picture said', async () => {
  const consumer = { start: 'after-producer', bookingMs: 1000 };
  const page = await open(linkTo({ application: { messages: 100 }, consumer }), {
    ...PROJECTOR,
    colorScheme: 'dark',
  });
  await button(page, 'Run 100 transfers').click();
  await expect(button(page, 'The consumers still work…')).toBeVisible();
  await button(page, 'All faults').click();
  await expect(button(page, /^Lose next ack/)).toHaveAttribute('aria-disabled', 'true');
  await expect(page.getByRole('dialog')).toContainText('The producer is done.');
  await page.keyboard.press('Escape');

  await button(page, 'Hold next commit').press('Enter');
  await expect(button(page, 'Let it pass')).toBeFocused();
  await expect(picture(page, 'Held at the proxy')).toContainText('OffsetCommit');
  await expect(page.locator('[data-stake]')).toHaveText('1 would repeat');
  const held = (await page.locator('[data-state=wouldRepeat]').innerText()).slice(1);
  await expectNoSeriousFinding(page);
  await button(page, 'Crash the member').press('Enter');
  await expect(button(page, 'Hold next commit')).toBeFocused();

  await expect(picture(page, 'Recorded in this run')).toContainText(`Crash the consumer at message ${held}`);
  await button(page, 'Skip to the verdict').click();
  await judged(page);
  await expect(page.getByRole('heading', { level: 1 })).toContainText(`transfer ${held} was booked twice`);
});

test('the consumer’s settings follow the client, and a fault’s optional keys can be set and left out', async () => {
  const page = await open(linkTo({ client: 'java', consumer: { 'max.poll.records': 2 } }), PROJECTOR);
  const field = (name) => page.getByRole('textbox', { name, exact: true });
  const choice = (name) => page.getByRole('combobox', { name, exact: true });
  await unfold(page, 'Consumer');
  await expect(field('session.timeout.ms')).toHaveAttribute('placeholder', '45000');
  await type(page, 'session.timeout.ms', 6000);
  await choice('group.protocol').selectOption('consumer');
  await expect(field('session.timeout.ms')).toHaveCount(0);
  await page.getByRole('radio', { name: 'KafkaJS' }).click();
  await expect(field('max.poll.records')).toHaveCount(0);
  await expect(field('session.timeout.ms')).toHaveAttribute('placeholder', '30000');

  const plan = picture(page, 'Fault plan');
  await button(page, 'Add fault').click();
  await choice('Fault').selectOption('crash-consumer');
  await choice('when').selectOption('after-commit');
  await button(page, 'Apply').click();
  await expect(plan).toContainText('after-commit');
  await expect(page.locator('[data-preview]')).toContainText('each booked once');
  await plan.getByTitle('Edit fault').click();
  await choice('when').selectOption('');
  await button(page, 'Apply').click();
  await expect(page.locator('[data-preview]')).toContainText('transfer 3 was booked twice');
});
