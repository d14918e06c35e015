import { expect, test } from 'vitest';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { start } from './support/run';

test('a run whose cluster reports a log with a gap ends unjudged, and its watchers never see the gap', async () => {
  const real = embeddedCluster();
  const open = async (request) => {
    const session = await real.open(request);
    const watch = session.watch.bind(session);
    session.watch = (identify, report) =>
      watch(identify, (event) => (event.type === 'batch' && event.offset === 2) || report(event));
    return session;
  };
  const { run, of } = start({}, { cluster: { ...real, open } });

  await expect(run.result).rejects.toMatchObject({
    name: 'NotJudgedError',
    message: expect.stringContaining('the log has a gap'),
  });
  expect(of('batch').map(({ offset }) => offset)).toEqual([0, 1]);
  expect(of('settled')).toEqual([]);
});
