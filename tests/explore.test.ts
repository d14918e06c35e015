import { setMaxListeners } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mismatches } from '@/lib/core/judge/expectation';
import { parseScenario } from '@/lib/core/scenario/parse';
import { readScenario } from '@/lib/core/scenario/read';
import { writeScenario } from '@/lib/core/scenario/write';
import { kindOf, unnoticedFindings } from '@/lib/explain/diagnosis/diagnose';
import { explore } from '@/lib/features/explore/explore';
import { childRunsAtOnce } from '@/lib/features/explore/faults';
import { searchSpace } from '@/lib/features/explore/plans';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { acklab, scratchFile } from './support/cli';

const cluster = { kind: 'embedded', brokerFaults: true, clock: 'simulated' };
const run = runnerOn(embeddedCluster());
const signal = new AbortController().signal;
const UNHURRIED = { seconds: 600 };

const settings = (producer, rest = {}) => parseScenario({ producer: { retries: 2, ...producer }, ...rest });
/** Enough for the singles at the telling messages. */
const SINGLES = 48;

async function search(scenario, plans = SINGLES) {
  const exploration = await explore(scenario, { run, cluster, signal, budget: { ...UNHURRIED, plans } });
  expect(exploration.tried).toBe(plans);
  for (const { scenario: found } of exploration.counterexamples) {
    expect(found.faults.length).toBeLessThanOrEqual(2);
    expect(Object.keys(found.expect)).toContain('log');
    expect(mismatches((await run(readScenario(writeScenario(found)), signal)).result)).toEqual([]);
  }
  return Object.fromEntries(
    exploration.counterexamples.map((found) => [kindOf(found.finding), found.scenario]),
  );
}

describe('from settings alone, the search finds', () => {
  test('for an idempotent producer, the duplicate after a restart and the swallowed message', async () => {
    const found = await search(settings({ 'enable.idempotence': true }));
    expect(found['duplicated successor-repeats']).toMatchObject({
      application: { messages: 1 },
      faults: [{ kind: 'crash-producer' }],
      expect: { log: { duplicated: [1] } },
    });
    expect(found['lost kafkajs-sequence-reused']).toMatchObject({
      application: { messages: 2 },
      faults: [{ kind: 'lose-ack', message: 1, times: 3 }],
      expect: { log: { lost: [2] } },
    });
    expect(found).not.toHaveProperty(['duplicated client-retry']);
    expect(found).not.toHaveProperty(['lost failover']);
  });

  test('for un-awaited sends, the acknowledged loss after one lost ack', async () => {
    const producer = { 'enable.idempotence': true, retries: 1, 'retry.backoff.ms': 500 };
    const found = await search(settings(producer, { application: { awaitEachSend: false } }));
    expect(found['lost kafkajs-sequence-reused']).toMatchObject({
      application: { messages: 2 },
      faults: [{ kind: 'lose-ack', times: 1 }],
    });
  });

  test('for acks=1, the loss at failover', async () => {
    const found = await search(settings({ acks: 1 }));
    expect(found['lost failover']).toMatchObject({
      application: { messages: 1 },
      faults: [{ kind: 'crash-leader', when: 'before-replication' }],
    });
  });

  test('for acks=all on an unsafe topic, the loss that takes two faults', async () => {
    const topic = { 'min.insync.replicas': 1, 'unclean.leader.election.enable': true };
    const found = await search(settings({}, { topic }), 100);
    expect(found['lost failover'].faults.map(({ kind }) => kind)).toEqual(['stop-followers', 'crash-leader']);
  });

  test('for a consumer that skips, the loss after its attempts and each way to read again', async () => {
    const consumer = { onError: 'skip', attempts: 4 };
    const found = await search(settings({ 'enable.idempotence': true }, { consumer }), 50);
    expect(found['lost attempts-ran-out']).toMatchObject({
      application: { messages: 1 },
      faults: [{ kind: 'fail-booking', times: 4 }],
    });
    expect(found['duplicated frozen-member'].faults).toMatchObject([{ kind: 'pause-consumer' }]);
    expect(found['duplicated read-again'].faults).toMatchObject([{ kind: 'crash-consumer' }]);
    expect(found['duplicated commit-refused'].faults).toMatchObject([{ request: 'offset-commit' }]);
  }, 120_000);
});

describe('the plans', () => {
  const plansOf = (scenario, budget, ground = cluster) => searchSpace(scenario, ground, budget).stages.flat();
  const ofSize = (plans, size) => plans.filter(({ faults }) => faults.length === size);
  const distinct = (plans) => new Set(plans.map(({ faults }) => JSON.stringify(faults))).size;

  test.each([
    [{}, 3],
    [{ 'enable.idempotence': true, 'transactional.id': 'transfers' }, 11],
  ])('of %j are every single, every pair, and then triples', (producer, messages) => {
    const { faults, singles, pairs } = searchSpace(settings(producer), cluster, 1);
    const plans = plansOf(settings(producer), singles + pairs + 50);
    expect(singles).toBe((faults + 8) * messages);
    expect(pairs).toBe((faults ** 2 * messages * (messages + 1)) / 2);
    expect([1, 2].map((size) => distinct(ofSize(plans, size)))).toEqual([singles, pairs]);
    expect(ofSize(plans, 3)).toEqual(plans.slice(-50));
    for (const plan of plans.slice(-50))
      expect(() =>
        parseScenario({ ...settings(producer), application: { messages }, ...plan }),
      ).not.toThrow();
  });

  test('leave out a consumer’s long time-outs on the real clock, and say so', () => {
    const scenario = settings({}, { consumer: {} });
    const real = { ...cluster, clock: 'real' };
    const isSlow = (ground) => plansOf(scenario, 200, ground).some(({ faults }) => faults[0].ms > 30_000);
    const gaps = (ground) => searchSpace(scenario, ground, 1).gaps.filter((gap) => /slow/.test(gap));
    expect([isSlow(cluster), gaps(cluster)]).toEqual([true, []]);
    expect([isSlow(real), gaps(real)]).toEqual([false, ['group-too-slow']]);
  });

  test('of a larger group in child processes go fewer at a time', () => {
    const atOnce = (members) => childRunsAtOnce([parseScenario({ client: 'java', consumer: { members } })]);
    expect([1, 2, 8].map(atOnce)).toEqual([3, 2, 1]);
  });

  test('draw their triples from the seed', () => {
    const triples = (seed) => ofSize(plansOf(settings({}, { seed }), 1700), 3);
    expect(triples(1)).toEqual(triples(1));
    expect(triples(2)).not.toEqual(triples(1));
    expect(new Set(triples(1).map(({ seed }) => seed)).size).toBeGreaterThan(50);
  });

  test('wait out long time-outs and retries on the simulated clock, and name them on the real one', () => {
    const patient = settings({ 'request.timeout.ms': 30_000, retries: 20 });
    const longest = (ground) =>
      ['ms', 'times'].map((key) =>
        Math.max(...plansOf(patient, 72, ground).map(({ faults }) => faults[0][key] ?? 0)),
      );
    const real = { ...cluster, clock: 'real' };
    expect([longest(cluster), longest(real)]).toEqual([
      [30_500, 21],
      [1500, 2],
    ]);
    const slow = (ground) => searchSpace(patient, ground, 1).gaps.filter((gap) => /slow|outlast/.test(gap));
    expect([slow(cluster), slow(real)]).toEqual([[], ['too-slow', 'retries-outlast']]);
  });
});

test('the findings do not depend on which run ends first', async () => {
  const findings = async (runner) => {
    const budget = { ...UNHURRIED, plans: 16 };
    const { counterexamples } = await explore(settings({ acks: 1 }), {
      run: runner,
      cluster,
      signal,
      budget,
    });
    return counterexamples.map(({ scenario }) => writeScenario(scenario));
  };
  // The first run is the one without a fault. The 16 plans after it then end in reverse.
  const held = [];
  let asked = 0;
  const reversed = async (...request) => {
    const place = asked++ - 1;
    const judged = await run(...request);
    if (place < 0 || place >= 16) return judged;
    await new Promise((release) => {
      if (held.push({ place, release }) === 16)
        for (const one of held.sort((a, b) => b.place - a.place)) one.release();
    });
    return judged;
  };
  const inOrder = await findings(run);
  expect(inOrder.length).toBeGreaterThan(2);
  expect(await findings(reversed)).toEqual(inOrder);
});

describe('a search says what it left out', () => {
  test('when the plans run out, on a cluster without broker faults', async () => {
    const progress = [];
    const exploration = await explore(settings({ acks: 0, retries: 1000 }), {
      run,
      cluster: { kind: 'external', brokerFaults: false, clock: 'real' },
      signal,
      budget: { ...UNHURRIED, plans: 2 },
      onProgress: ({ tried }) => progress.push(tried),
    });
    expect([...new Set(progress)]).toEqual([0, 1, 2]);
    expect(exploration.notCovered).toEqual(
      expect.arrayContaining([
        'budget',
        'needs-ack',
        'no-broker-faults',
        'retries-outlast',
        'needs-consumer',
      ]),
    );
  });

  test('when the time runs out, or a plan gets no verdict', async () => {
    const stuck = (scenario, ending) => {
      if (scenario.faults.length === 0) return run(scenario, ending);
      if (scenario.faults[0].kind === 'outage') return Promise.reject(new Error('no verdict'));
      setMaxListeners(0, ending);
      return new Promise((_, reject) => ending.addEventListener('abort', reject));
    };
    const exploration = await explore(settings({}), {
      run: stuck,
      cluster,
      signal,
      budget: { seconds: 0.05 },
    });
    expect(exploration).toMatchObject({ tried: 0, counterexamples: [] });
    expect(exploration.notCovered.slice(0, 2)).toEqual(['budget', 'not-judged']);
  });

  test('and a cancelled one gives no result', async () => {
    const cancel = new AbortController();
    const onProgress = ({ tried }) => tried > 0 && cancel.abort(new Error('cancelled'));
    await expect(explore(settings({}), { run, cluster, signal: cancel.signal, onProgress })).rejects.toThrow(
      'cancelled',
    );
  });
});

test.each([
  ['acks0-lose-request', ['lost never-arrived']],
  ['consumer-commit-before', ['lost skipped']],
  ['consumer-commit-after', ['duplicated read-again']],
  ['retry-lose-ack', ['duplicated client-retry']],
  ['retry-reorders', ['reordered overtaken']],
  ['transaction-lose-commit-ack-restart', ['duplicated resend-after-error']],
  ['transaction-lose-commit-ack', ['writtenDespiteError kafkajs-commit-not-retried']],
  ['kafkajs-abort-and-repeat', ['lost kafkajs-aborted-sequence-reused']],
  ['retries0-lose-request', []],
])('the cause in %s is read from its events', async (name, kinds) => {
  const judged = await run(readScenario(readFileSync(`scenarios/${name}.yaml`, 'utf8')), signal);
  expect(unnoticedFindings(judged.view).map(kindOf)).toEqual(kinds);
});

describe('acklab explore', () => {
  test('prints JSON, and saves files that meet their expect without overwriting one', async () => {
    const folder = dirname(scratchFile('duplicated-client-retry.yaml', '{}'));
    const { stdout } = await acklab(
      'explore',
      'no-fault',
      '--json',
      '--plans',
      '1',
      '--seconds',
      '600',
      '--out',
      folder,
    );
    expect(JSON.parse(stdout)).toMatchObject({
      version: 1,
      clock: 'simulated',
      tried: 1,
      covered: { singles: { tried: 1, of: 72 }, pairs: { tried: 0, of: 1536 }, triples: { tried: 0 } },
      counterexamples: [
        { scenario: { faults: [{ kind: 'lose-ack' }] }, verdict: { log: { duplicated: [1] } } },
      ],
    });
    expect(readdirSync(folder).sort()).toEqual([
      'duplicated-client-retry-2.yaml',
      'duplicated-client-retry.yaml',
    ]);
    const rerun = await acklab('run', join(folder, 'duplicated-client-retry-2.yaml'));
    expect(rerun.stdout).toContain('Expect: met');
  });

  test('refuses a budget that is no number', async () => {
    expect(await acklab('explore', 'no-fault', '--seconds', '1m')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('whole number'),
    });
  });
});
