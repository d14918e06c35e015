import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIENT_IDS } from '@/lib/core/clients/types';
import { mismatches } from '@/lib/core/judge/expectation';
import { RunView } from '@/lib/core/view/run-view';
import { runCampaign } from '@/scripts/campaign/campaign';
import { inspect } from '@/scripts/campaign/inspect';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { play } from '../support/run';
import { shippedOn } from '../support/shipped';
import { CHILD_CLIENTS } from './support';

describeWith(DRIVER_NEEDS, 'on the embedded cluster', () => {
  describe.each(CHILD_CLIENTS)('%s', (client) => {
    test.each(shippedOn(client))(
      'meets the expect of $file, and each anomaly has a cause',
      async ({ scenario }) => {
        const { events, ...result } = await play(scenario);
        expect(result.environment).toMatchObject({
          client: expect.stringMatching(`^${client} \\d`),
          clock: 'real',
        });
        expect([mismatches(result), result.warnings]).toEqual([[], []]);
        const view = new RunView(events[0]);
        for (const event of events.slice(1)) view.add(event);
        expect(inspect(view).breaches).toEqual([]);
      },
    );

    test('a short campaign finds no breach', async () => {
      const campaign = { run: runnerOn(embeddedCluster()), client, seed: 1, count: 12, atOnce: 3 };
      const { breaches, fired } = await runCampaign(campaign);
      expect(breaches).toEqual(new Map());
      expect(Object.keys(fired).length).toBeGreaterThan(5);
    });
  });
});

test('the manual explains exactly the scenarios in which the clients differ', () => {
  const all = CLIENT_IDS.flatMap(shippedOn);
  const plain = ({ scenario }) => JSON.stringify({ ...scenario, client: null });
  const departing = shippedOn('java').filter((own) =>
    all.some((other) => other.file === own.file && plain(other) !== plain(own)),
  );
  const rows = readFileSync('docs/client-libraries.md', 'utf8').match(/^\| `[a-z\d-]+`(, `[a-z\d-]+`)* \|/gm);
  const explained = rows.join().match(/[a-z\d]+-[a-z\d-]+/g);
  expect(explained.toSorted()).toEqual(departing.map(({ file }) => file.replace('.yaml', '')).toSorted());
});
