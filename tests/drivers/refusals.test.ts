import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLIENTS } from '@/lib/core/clients/profile';
import { nearestFor, producerProblems } from '@/lib/core/scenario/client-rules';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { bareDriver, CHILD_CLIENTS } from './support';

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
  test.each(CHILD_CLIENTS)('%s', async (client) => {
    const { child, bootstrap } = await bareDriver(client);
    const outcomes = [];
    for (const producer of fc.sample(settings, { numRuns: 200, seed: 1, unbiased: true })) {
      const config = { ...bootstrap, ...CLIENTS[client].producerProperties(producer) };
      const refusal = await child.call({ call: 'producer', config }).catch(({ message }) => message);
      await child.call({ call: 'close' });
      const problems = producerProblems({ client, producer }).map(({ message }) => message);
      expect(problems.length > 0, JSON.stringify({ config, refusal, problems })).toBe(Boolean(refusal));
      const left = producerProblems({ client, producer: nearestFor(client, producer) });
      expect(left.filter(({ code }) => /^client-|in-flight/.test(code))).toEqual([]);
      outcomes.push(Boolean(refusal));
    }
    expect(new Set(outcomes).size).toBe(2);
  });
});
