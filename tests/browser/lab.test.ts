import { test } from 'vitest';
import { browserSuite, expect } from './harness';
import {
  answer,
  button,
  choose,
  count,
  counter,
  picture,
  planFault,
  runPlanned,
  sendsMore,
  stop,
  type,
  unfold,
  verdict,
} from './lab-page';

const open = browserSuite();

test('a reload and a dropped socket neither miss nor double an event', async () => {
  let reachable = true;
  const sockets = [];
  const page = await open('/', {
    tolerate: /ERR_FAILED|WebSocket/,
    prepare: async (page) => {
      await page.route(/socket\.io/, (route) => (reachable ? route.continue() : route.abort()));
      await page.routeWebSocket(/socket\.io/, (socket) => sockets.push(socket, socket.connectToServer()));
    },
  });
  await button(page, 'Start transfers').click();
  await button(page, 'Lose next ack').click();
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');

  await page.reload();
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');
  await sendsMore(page, 2);

  await button(page, 'Lose next ack').click();
  reachable = false;
  await Promise.all(sockets.map((socket) => socket.close()));
  await expect(page.getByText('No connection to acklab.')).toBeVisible();
  await page.waitForEvent('requestfailed');
  reachable = true;
  await expect(counter(page, 'duplicated')).toHaveText('2 duplicated');
  await stop(page);

  // The sentence and the counters are the page's own fold; the answer is the server's.
  const sent = await count(page, 'sent');
  await expect(verdict(page)).toContainText(`${sent} transfers sent, ${sent + 2} in the log`);
  await expect(counter(page, 'acknowledged')).toHaveText(`${sent} acknowledged`);
  await expect(counter(page, 'retries')).toHaveText('2 retries');
  await expect(answer(page, 'log')).toHaveText('2 duplicated');

  await page.reload();
  await expect(verdict(page)).toContainText(`${sent} transfers sent, ${sent + 2} in the log`);
});

test('the log shows an aborted transaction, its markers, and what each reader gets', async () => {
  const page = await open();
  await choose(page, 'Transactional');
  await planFault(page, 'abort-transaction', 3);
  await runPlanned(page);
  await expect(verdict(page)).toHaveText('10 transfers sent, 5 in the log: 5 transfers were aborted');
  const log = picture(page, 'Partition log');
  const aborted = ['m1', 'm2', 'm3', 'm4', 'm5'];
  await expect(log.locator('[data-outcome=marker]')).toHaveText(['abort', 'commit']);
  await expect(log.locator('[data-outcome=aborted][data-unread]')).toHaveText(aborted);
  await log.getByRole('radio', { name: 'read_uncommitted' }).click();
  await expect(log.locator('[data-outcome=aborted]:not([data-unread])')).toHaveText(aborted);
});

test('with acks=1 a crashed leader loses what it acknowledged', async () => {
  const page = await open();
  await unfold(page, 'Producer');
  await page.getByRole('radio', { name: '1', exact: true }).click();
  await button(page, 'Start transfers').click();
  await sendsMore(page, 1);
  await button(page, 'Crash leader').click();
  await expect(counter(page, 'lost')).toHaveText('1 lost');
  await stop(page);
  await expect(verdict(page)).toContainText(/transfer \d+ was acknowledged but lost \(−100\sEUR\)/);
});

test('with acks=all and no followers, writes are refused and none is lost', async () => {
  const page = await open();
  await unfold(page, 'Producer');
  await type(page, 'retries', 1);
  await planFault(page, 'stop-followers', 9);
  await runPlanned(page);
  await expect(verdict(page)).toContainText(/2 transfers were refused \(200\sEUR not paid\)/);
  await expect(answer(page, 'log')).toHaveText('2 failed');
});

test('the three answers stand apart: an exact output topic, yet a double booking', async () => {
  const page = await open();
  await unfold(page, 'Consumer');
  await page.getByRole('switch', { name: 'Run a consumer' }).click();
  await page.getByRole('combobox', { name: 'commit' }).selectOption('transaction');
  await planFault(page, 'crash-consumer', 4);
  await runPlanned(page);
  await expect(verdict(page)).toContainText(/transfer 4 was booked twice \(\+100\sEUR\)/);
  await expect(answer(page, 'log')).toHaveText('each once');
  await expect(answer(page, 'output')).toHaveText('each once');
  await expect(answer(page, 'ledger')).toHaveText('1 duplicated');
});

test('a defect of KafkaJS is named as one, with what Java does', async () => {
  const page = await open();
  await choose(page, 'Idempotent');
  await unfold(page, 'Producer');
  await type(page, 'retries', 1);
  await planFault(page, 'lose-ack', 3);
  await button(page, /^Lose the ack of message 3/).click();
  await type(page, 'times', 2);
  await button(page, 'Apply').click();
  await runPlanned(page);
  await expect(page.getByRole('status')).toContainText(/KafkaJS defect, not Kafka.*The Java client/);
});

test('settings that cannot run are explained where they stand', async () => {
  const page = await open();
  const problem = page.getByRole('complementary').getByRole('alert');
  await choose(page, 'Idempotent');
  await unfold(page, 'Producer');
  await page.getByRole('radio', { name: '1', exact: true }).click();
  await expect(problem).toContainText('Idempotence needs acks=all');
  await expect(button(page, 'Start transfers')).toBeDisabled();

  await choose(page, 'At least once');
  await type(page, 'request.timeout.ms', '1.500');
  await expect(problem).toContainText('A whole number from 1 to 3,600,000');
  await type(page, 'request.timeout.ms', ' 1500 ');
  await expect(problem).toHaveCount(0);

  await planFault(page, 'lose-ack', 99);
  await expect(problem).toContainText('A planned run ends before this message');
  await expect(button(page, 'Run 10 transfers')).toBeDisabled();
  await expect(button(page, 'Start transfers')).toBeEnabled();
});
