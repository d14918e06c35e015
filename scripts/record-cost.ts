// `npm run cost:record`: makes the shipped timings anew on the local cluster. Run it on an idle machine.
import { writeFile } from 'node:fs/promises';
import { CLIENT_IDS } from '@/lib/core/clients/types';
import { DEFAULT_CONDITIONS, type Timing } from '@/lib/features/cost/types';
import { progress } from '@/server/cli/exit';
import { withCluster } from '@/server/cli/with-cluster';
import { measureCost } from '@/server/cost/measure';

const GRID = [20, 0].flatMap((roundTripMs) =>
  [1, 5].map((sendsAtOnce) => ({ ...DEFAULT_CONDITIONS, roundTripMs, sendsAtOnce })),
);

const timings: Timing[] = [];
await withCluster({ cluster: 'local' }, async (cluster, signal) => {
  for (const { client, conditions } of CLIENT_IDS.flatMap((client) =>
    GRID.map((conditions) => ({ client, conditions })),
  )) {
    progress(`Measuring ${client} with ${JSON.stringify(conditions)}`);
    const { timing } = await measureCost({ cluster, client, conditions, signal, onFetch: progress });
    if (!timing) throw new Error('The local cluster gave no timing.');
    const { source: _measured, ...shipped } = timing;
    timings.push(shipped);
  }
});
await writeFile(new URL('../lib/features/cost/shipped.json', import.meta.url), JSON.stringify(timings));
