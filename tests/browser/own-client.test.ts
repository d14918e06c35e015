import kafkajs from 'kafkajs';
import { onTestFinished, test } from 'vitest';
import { launch } from '../support/cli';
import { sending, values } from '../support/own-client';
import { browserSuite, expect } from './harness';
import { button, counter, judged, picture, verdict } from './lab-page';

const open = browserSuite();

test("acklab proxy's link shows the traffic live, with faults, a breakpoint and a story", async () => {
  const proxy = launch(['proxy', '--port', '0', '--json']);
  const [, address, link] = await proxy.printed(/ready at (\S+),[\s\S]*live at (\S+)\n/);
  // The server goes when the command has printed its verdict.
  const page = await open(link, { tolerate: /ERR_CONNECTION|WebSocket/ });
  await expect(page.getByRole('complementary').first()).toContainText('No message yet');
  await expect(button(page, 'Crash producer')).toHaveCount(0);

  const kafka = new kafkajs.Kafka({ brokers: [address], logLevel: 0 });
  const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  onTestFinished(() => producer.disconnect());
  await producer.connect();
  const send = (value) => producer.send({ topic: 'orders', messages: [{ value }] });
  await button(page, 'Lose next ack').click();
  await expect(button(page, 'Lose next ack')).toHaveAttribute('data-armed');
  await send('private-1');
  await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');

  await button(page, 'Hold next request').click();
  await expect(button(page, 'Hold next request')).toHaveAttribute('data-armed');
  await Promise.all([send('private-2'), button(page, 'Let it pass').click()]);
  await button(page, 'Stop and judge').click();
  await judged(page);
  await expect(picture(page, 'Story')).toContainText('It is stored again');
  await expect(verdict(page)).toHaveText('2 messages sent, 3 in the log: message 1 was stored twice');
  await expect(page.locator('body')).not.toContainText(/private-|transfer|Run again|Change one thing/);
  expect(JSON.parse((await proxy.ended).stdout).verdict.log.duplicated).toEqual([1]);
  await expect(page.getByText('acklab proxy has ended')).toBeVisible();
  await expect(page.locator('body')).not.toContainText(/Reconnecting|No connection/);
});

test('a program that dies is never green, and the page says how it ended', async () => {
  const proxy = launch([
    'proxy',
    '--port',
    '0',
    '--',
    process.execPath,
    '-e',
    'process.stdin.once("data", () => process.exit(7))',
  ]);
  const [, port, link] = await proxy.printed(/ready at \S+:(\d+),[\s\S]*live at (\S+)\n/);
  const page = await open(link, { tolerate: /ERR_CONNECTION|WebSocket/ });
  await sending(values('x', 'x'))(port);
  await expect(counter(page, 'sent')).toHaveText('2 sent');
  proxy.child.stdin.write('\n');
  await judged(page);
  await expect(verdict(page)).toHaveText('2 messages sent, 2 in the log: no verdict can be given');
  await expect(page.locator('body')).toContainText('It ended with status 7');
  await expect(page.locator('[data-phase] .text-stored')).toHaveCount(0);
});
