import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { RunPool } from '@/server/run/pool';
import { runScenario } from '@/server/run/run';
import { runnerOn } from '@/server/simulation/planned-run';
import { ServerRun } from '@/server/web/server-run';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
const cluster = embeddedCluster();
const { signal } = new AbortController();

test.each([
  ['the command', (scenario) => runScenario(scenario, { cluster, signal })],
  ['the search', (scenario) => runnerOn(cluster)(scenario, signal)],
  [
    'the server',
    (scenario) => new ServerRun(scenario, { pool: new RunPool(), cluster, stream: false }).result,
  ],
])('nothing keeps a finished run of %s in memory', async (_, run) => {
  const finished = async () => {
    const scenario = parseScenario({ consumer: {}, faults: [{ kind: 'lose-ack', message: 3 }] });
    await run(scenario);
    return new WeakRef(scenario);
  };
  const kept = await finished();
  const isKept = () => {
    collect();
    return kept.deref() !== undefined;
  };
  await expect.poll(isKept, { timeout: 20_000 }).toBe(false);
});
