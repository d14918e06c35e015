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
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { acklab, scratchFile } from './support/cli';

const cluster = embeddedCluster();
const run = runnerOn(cluster);
const signal = new AbortController().signal;
const UNHURRIED = { seconds: 600 };

/** Short back-offs, and a timeout too long to wait for, keep the searches quick and safe on a busy machine. */
const QUICK = { retries: 2, 'retry.backoff.ms': 20, 'request.timeout.ms': 30_000 };
const settings = (producer, rest = {}) => parseScenario({ producer: { ...QUICK, ...producer }, ...rest });

async function search(scenario) {
  const exploration = await explore(scenario, { run, cluster, signal, budget: UNHURRIED });
  expect(exploration.tried).toBe(exploration.planned);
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
    const found = await search(settings({}, { topic }));
    expect(found['lost failover'].faults.map(({ kind }) => kind)).toEqual(['stop-followers', 'crash-leader']);
  });
});

describe('a search says what it left out', () => {
  test('when the plans run out, on a cluster without broker faults', async () => {
    const progress = [];
    const exploration = await explore(settings({ acks: 0, retries: 1000 }), {
      run,
      cluster: { kind: 'external', brokerFaults: false },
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
      tried: 1,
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
