import { expect, test } from 'vitest';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runCampaign } from './kafka/conformance/campaign';

test('a difference is reported with its seed and the shrunk program', async () => {
  const honest = embeddedCluster();
  const blindToAborts = {
    ...honest,
    async open(request) {
      const session = await honest.open(request);
      const watch = session.watch.bind(session);
      session.watch = (identify, report) =>
        watch(identify, (event) => report(event.type === 'marker' ? { ...event, commit: true } : event));
      return session;
    },
  };
  const { differences } = await runCampaign({
    embedded: blindToAborts,
    kafka: honest,
    seed: 3,
    count: 4,
    family: 'producers',
  });
  expect(differences[0]).toMatch(/^Seed \d .*--seed \d --count 1/);
  expect(differences[0].match(/"op"/g)).toHaveLength(1);
  expect(differences[0]).toMatch(/embedded: .* commit .*\n +Kafka: .* abort /);
});
