import { expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { range } from '@/lib/range';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { mayHaveLowPriority } from '@/server/participants/bank/consumer';
import { runScenario } from '@/server/run/run';

const lostAck = { consumer: {}, faults: [{ kind: 'lose-ack', message: 3 }] };

test.each([
  [true, 'embedded', lostAck],
  [false, 'local', lostAck],
  [false, 'embedded', { consumer: { commit: 'auto' } }],
  [false, 'embedded', { consumer: { commit: 'transaction' } }],
  [false, 'embedded', { consumer: {}, producer: { 'transactional.id': 'transfers' } }],
  [false, 'embedded', { consumer: {}, faults: [{ kind: 'crash-leader', message: 3 }] }],
])('a consumer may wait for its turn: %s on %s for %j', (expected, cluster, written) => {
  expect(mayHaveLowPriority(parseScenario(written), cluster)).toBe(expected);
});

test('runs that are cancelled while their consumers join, or wait to, keep no turn from the others', async () => {
  const cluster = embeddedCluster();
  const scenario = parseScenario(lostAck);
  const cancelled = range(1, 8).map(() => {
    const cancel = new AbortController();
    const onEvent = ({ type }) =>
      type === 'consumer-started' && setImmediate(() => cancel.abort('cancelled'));
    return runScenario(scenario, { cluster, onEvent, signal: cancel.signal }).catch((reason) => reason);
  });
  const finished = range(1, 8).map(() => runScenario(scenario, { cluster }));

  expect(await Promise.all(cancelled)).toEqual(Array(8).fill('cancelled'));
  for (const { verdict, faults } of await Promise.all(finished)) {
    expect([faults[0].fired, verdict.ledger]).toEqual([1, { lost: [], duplicated: [3], phantom: [] }]);
  }
});
