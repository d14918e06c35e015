import { fileURLToPath } from 'node:url';
import { onTestFinished, test } from 'vitest';
import { LIMITS } from '@/lib/limits';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { RunPool } from '@/server/run/pool';
import { builtPages } from '@/server/web/pages';
import { startServer } from '@/server/web/server';
import { browserSuite, expect } from './harness';
import { button, counter, judged, planFault, runPlanned, verdict } from './lab-page';

const open = browserSuite();

async function serveWith(options): Promise<string> {
  const pages = () => builtPages(fileURLToPath(new URL('../../out', import.meta.url)));
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    clusters: [embeddedCluster()],
    pages,
    ...options,
  });
  onTestFinished(server.close);
  return `http://127.0.0.1:${server.port}`;
}

test('a finished run goes to the other cluster, which may refuse broker faults', async () => {
  // The page knows a cluster only by what the server says of it, so this needs no Java.
  const standIn = { ...embeddedCluster(), kind: 'external', brokerFaults: false };
  const page = await open(await serveWith({ clusters: [standIn, embeddedCluster()] }));
  await button(page, 'Crash leader').hover();
  await expect(page.getByRole('tooltip')).toContainText('does not stop or slow the brokers');

  await page.getByRole('radio', { name: 'Embedded cluster' }).click();
  await planFault(page, 'lose-ack', 3);
  await runPlanned(page);
  await expect(page.getByRole('main')).toContainText('Embedded cluster · kafkajs');
  await button(page, 'Run this on Apache Kafka').click();
  await expect(page.getByRole('main')).toContainText('External Kafka · kafkajs');
  await judged(page);
  await expect(verdict(page)).toContainText('transfer 3 was stored twice');
  await expect(page.getByRole('radio', { name: 'External Kafka' })).toBeChecked();
});

test('a run waits for its turn, and starts once another is cancelled', async () => {
  const url = await serveWith({ pool: new RunPool({ ...LIMITS, runsAtOnce: 1 }) });
  const [first, second] = [await open(url), await open(url)];
  await button(first, 'Start transfers').click();
  await expect(counter(first, 'acknowledged')).toHaveText(/^[1-9]/);
  await button(second, 'Start transfers').click();
  await expect(verdict(second)).toHaveText('Waiting for a turn: number 1 in line');
  const present = await open(`${url}/present`);
  await button(present, 'Use a sample').click();
  await button(present, 'Leader dies').click();
  await expect(present.getByRole('status')).toHaveText('Waiting: no. 2 in line');
  await button(first, 'Cancel without a verdict').click();
  await expect(counter(second, 'acknowledged')).toHaveText(/^[1-9]/);
});
