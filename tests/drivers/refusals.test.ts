import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { CLIENTS } from '@/lib/core/clients/profile';
import { producerProblems } from '@/lib/core/scenario/client-rules';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { DriverProcess } from '@/server/clients/child/driver-process';
import { javaInstaller } from '@/server/clients/child/java';
import { librdkafkaInstaller } from '@/server/clients/child/librdkafka';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { KafkaProxy } from '@/server/proxy/proxy';
import { DRIVER_NEEDS, describeWith } from '../support/needs';

const mostly = (usual, ...others) =>
  fc.oneof(
    { weight: 3, arbitrary: fc.constant(usual) },
    { weight: 1, arbitrary: fc.constantFrom(...others) },
  );

const settings = fc.record({
  acks: mostly('all', 0, 1),
  retries: mostly(5, 0),
  'retry.backoff.ms': mostly(100, 0, 1, 300_000, 300_001),
  'request.timeout.ms': mostly(2000, 9, 10, 60_100, 60_101, 300_000, 300_001),
  'enable.idempotence': fc.boolean(),
  'max.in.flight.requests.per.connection': mostly(5, 6, 1_000_001),
  'transactional.id': mostly(null, 'transfers'),
  'transaction.timeout.ms': mostly(60_000, 999, 1000, 1900),
  'linger.ms': mostly(undefined, 5, 2000, 60_000, 900_001),
  'delivery.timeout.ms': mostly(undefined, 5, 6, 2000, 2004, 2005, 60_001),
});

describeWith(DRIVER_NEEDS, 'a scenario is refused exactly if the real client is', () => {
  test.each([
    ['java', javaInstaller],
    ['librdkafka', librdkafkaInstaller],
  ])('%s', async (client, installer) => {
    const launch = await installer.install(console.warn);
    const { signal } = new AbortController();
    const session = await embeddedCluster().open({
      runId: 'refusals',
      topic: DEFAULT_SCENARIO.topic,
      signal,
    });
    const proxy = await KafkaProxy.start(session.brokers, { connect: (broker) => session.connect(broker) });
    const bootstrap = { 'bootstrap.servers': `127.0.0.1:${proxy.ports[0]}` };
    const child = new DriverProcess(launch);
    onTestFinished(() => Promise.all([child.kill(), proxy.close(), session.close()]));

    const outcomes = [];
    for (const producer of fc.sample(settings, { numRuns: 200, seed: 1, unbiased: true })) {
      const config = { ...bootstrap, ...CLIENTS[client].producerProperties(producer) };
      const refusal = await child.call({ call: 'producer', config }).catch(({ message }) => message);
      await child.call({ call: 'close' });
      const problems = producerProblems({ client, producer }).map(({ message }) => message);
      expect(problems.length > 0, JSON.stringify({ config, refusal, problems })).toBe(Boolean(refusal));
      outcomes.push(Boolean(refusal));
    }
    expect(new Set(outcomes).size).toBe(2);
  });
});
