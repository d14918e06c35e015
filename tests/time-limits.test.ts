import { expect, onTestFinished, test, vi } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { RunPool } from '@/server/run/pool';
import { ServerRun } from '@/server/web/server-run';
import { CLEAN_LOG, start } from './support/run';

const HOUR_MS = 3_600_000;

/** Gives the way to ring the timer of one length early. A fake clock would also time out every request. */
function timers() {
  const spy = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => spy.mockRestore());
  return (ms) => {
    const [ring, , ...args] = spy.mock.calls.find(([, length]) => length === ms);
    ring(...args);
  };
}

function afterAnHour(stream) {
  const ring = timers();
  const scenario = parseScenario({ application: { intervalMs: 60_000 } });
  const onEvent = ({ type, first }) => type === 'told' && first === 1 && setImmediate(ring, HOUR_MS);
  return new ServerRun(scenario, { pool: new RunPool(), cluster: embeddedCluster(), stream, onEvent }).result;
}

test('after an hour on the server, a planned run ends unjudged', async () => {
  await expect(afterAnHour(false)).rejects.toThrow('has lasted an hour, which is the limit');
});

test('after an hour on the server, a stream stops and is judged', async () => {
  const { scenario, verdict } = await afterAnHour(true);
  expect([scenario.application.messages, verdict.log]).toEqual([1, CLEAN_LOG]);
});

test('a run is not judged after 90 s of healing', async () => {
  const ring = timers();
  const embedded = embeddedCluster();
  const heal = () => new Promise(() => ring(90_000));
  const open = async (request) => Object.assign(await embedded.open(request), { heal });
  await expect(start({}, { cluster: { ...embedded, open } }).run.result).rejects.toThrow(
    'had not settled after 90 s of healing',
  );
});
