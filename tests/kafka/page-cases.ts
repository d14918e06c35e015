import { afterAll, beforeAll, test } from 'vitest';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { PAGES_FOLDER } from '@/server/package-root';
import { builtPages } from '@/server/web/pages';
import { type RunningServer, startServer } from '@/server/web/server';
import { browserSuite, expect as quickExpect } from '../browser/harness';
import { button, choose, counter, linkTo, phase, picture, verdict } from '../browser/lab-page';

const expect = quickExpect.configure({ timeout: 120_000 });

/** The pages as `serve --cluster local` gives them, on the cluster that is already running. */
export function testPages(kafka) {
  const open = browserSuite();
  let server: RunningServer;
  const visit = (path) => open(`http://127.0.0.1:${server.port}${path}`);
  beforeAll(async () => {
    const clusters = [kafka.local, embeddedCluster()];
    server = await startServer({
      host: '127.0.0.1',
      port: 0,
      clusters,
      pages: () => builtPages(PAGES_FOLDER),
    });
  });
  afterAll(() => server?.close());

  test('a lost ack is stored twice, and once with idempotence', async () => {
    const page = await visit('/');
    await button(page, 'Start transfers').click();
    await expect(counter(page, 'acknowledged')).toHaveText(/^[1-9]/);
    await button(page, 'Lose next ack').click();
    await expect(counter(page, 'duplicated')).toHaveText('1 duplicated');
    await choose(page, 'Idempotent');
    await expect(page.getByText('from the next send')).toHaveCount(0);
    await button(page, 'Lose next ack').click();
    await expect(counter(page, 'deduplicated')).toHaveText('1 deduplicated');
    await button(page, 'Stop and judge').click();
    await expect(phase(page)).toHaveAttribute('data-phase', 'judged');
    await expect(verdict(page)).toContainText(/transfer \d+ was stored twice/);
    await expect(page.getByRole('main')).toContainText(/Apache Kafka [\d.]+ · .* · real time/);
  });

  test('a simulated run is repeated on Apache Kafka, with the same verdict', async () => {
    const page = await visit(linkTo({ faults: [{ kind: 'lose-ack', message: 3 }] }));
    await page.getByRole('radio', { name: 'Embedded cluster' }).click();
    await button(page, 'Run 10 transfers').click();
    await button(page, 'Run this on Apache Kafka').click();
    await expect(page.getByRole('main')).toContainText(/Apache Kafka [\d.]+ · .* · real time/);
    await expect(verdict(page)).toContainText(
      '10 transfers sent, 11 in the log: transfer 3 was stored twice',
    );
  });

  test('Measure times every guarantee', async () => {
    const page = await visit('/what-if');
    const card = picture(page, 'What it costs');
    await card.getByRole('radiogroup', { name: 'Batch' }).getByRole('radio', { name: '100' }).click();
    await button(page, 'Measure').click();
    await expect(card).toContainText(/Measured on .*Apache Kafka [\d.]+ on the same machine/);
    await expect(card).toContainText('counted here (Apache Kafka');
    await expect(card.getByRole('cell', { name: '–', exact: true })).toHaveCount(0);
  });
}
