import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { mismatches } from '@/lib/core/judge/expectation';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runScenario } from '@/server/run/run';

/** For a failure's message: on real brokers, the cause is usually in the timing. */
function timeline(events) {
  const lines = events.slice(1).map(({ t, type, ...facts }) => `${t} ${type} ${JSON.stringify(facts)}`);
  return lines.filter((line) => !/^\S+ (replica|watermarks) /.test(line)).join('\n');
}

/** Runs a scenario here and on the embedded cluster. Both must tell the same story, and the expected one. */
export async function expectSameAsEmbedded(scenario, cluster) {
  const events = [];
  const real = await runScenario(scenario, { cluster, onEvent: (event) => events.push(event) });
  const embedded = await runScenario(scenario, { cluster: embeddedCluster() });
  const story = ({ verdict, faults, warnings }) => ({
    verdict,
    faults,
    warnings: warnings.map(({ code }) => code).sort(),
  });
  expect(real.environment.cluster).toBe(cluster.kind);
  expect(real.faults.filter(({ fired }) => fired === 0)).toEqual([]);
  expect(mismatches(real), timeline(events)).toEqual([]);
  expect(story(real), timeline(events)).toEqual(story(embedded));
  return { ...real, of: (type) => events.filter((event) => event.type === type) };
}

export function sessionRequest(changes = {}) {
  return {
    runId: randomBytes(6).toString('hex'),
    topic: DEFAULT_SCENARIO.topic,
    output: false,
    consumer: false,
    transactions: false,
    brokerFaults: false,
    signal: new AbortController().signal,
    ...changes,
  };
}
