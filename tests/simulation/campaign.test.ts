import { describe, expect, test } from 'vitest';
import { FAULT_KINDS } from '@/lib/core/faults/catalogue';
import { mismatches } from '@/lib/core/judge/expectation';
import { parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS } from '@/lib/core/scenario/presets';
import { viewOfEvents } from '@/lib/core/view/replay';
import { range } from '@/lib/range';
import { runCampaign, smallestShowing } from '@/scripts/campaign/campaign';
import { inspect } from '@/scripts/campaign/inspect';
import { PROMISES } from '@/scripts/campaign/promises';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { DEFECT_EXAMPLES } from '../support/shipped';

const run = runnerOn(embeddedCluster());
const campaign = { run, client: 'kafkajs', seed: 1, atOnce: 8 };

test('a short campaign meets every fault and every promise, and finds no breach', {
  timeout: 600_000,
}, async () => {
  const { breaches, fired, covered, defects } = await runCampaign({ ...campaign, count: 1000 });
  expect(breaches).toEqual(new Map());
  expect(Object.keys(fired).sort()).toEqual(FAULT_KINDS.toSorted());
  expect(Object.keys(covered).sort()).toEqual(Object.keys(PROMISES).sort());
  expect(DEFECT_EXAMPLES.map(({ code }) => code)).toEqual(expect.arrayContaining([...defects.keys()]));

  const code = 'kafkajs-commit-not-retried';
  const smallest = await smallestShowing(code, { ...campaign, seed: Math.min(...defects.get(code)) });
  expect([smallest.faults.length, smallest.consumer]).toEqual([1, undefined]);
  expect(smallest.application.messages).toBeLessThanOrEqual(3);
});

test.each(DEFECT_EXAMPLES.filter(({ scenario }) => scenario.client === 'kafkajs'))(
  'the example of $code shows it',
  async ({ code, scenario }) => {
    const runs = await Promise.all(
      range(0, 9).map((order) => run(scenario, new AbortController().signal, order)),
    );
    const showing = runs.filter(({ result }) => result.warnings.some((warning) => warning.code === code));
    expect(showing.map((each) => runs.indexOf(each))).toEqual(
      expect.arrayContaining(scenario.expect.log ? range(0, 9) : [0]),
    );
    expect(runs.flatMap(({ result, view }) => [...mismatches(result), ...inspect(view).breaches])).toEqual(
      [],
    );
  },
);

test('a run without a verdict is a breach', async () => {
  const failing = () => Promise.reject(new Error('It hung.'));
  const { breaches } = await runCampaign({ ...campaign, run: failing, count: 2 });
  expect([...breaches]).toEqual([['no verdict: It hung.', [1, 2]]]);
});

/** Each takes a weak set-up's run, and claims that it had the strong settings. */
describe.concurrent('a run that breaks a promise is caught', () => {
  async function breachesOf(weak, claimed, edit = (events) => events) {
    const { view } = await run(parseScenario(weak), new AbortController().signal);
    expect(inspect(view).breaches).toEqual([]);
    const [started, ...events] = view.timeline.events;
    const scenario = parseScenario({ ...weak, ...claimed });
    return inspect(viewOfEvents([{ ...started, scenario }, ...edit(events)])).breaches.map(
      ({ kind }) => kind,
    );
  }
  const at3 = (kind, more) => [{ kind, message: 3, ...more }];
  const crash = at3('crash-consumer');
  const overlapping = { awaitEachSend: false, intervalMs: 20 };

  test.each([
    [
      'no loss with acks=all and two in sync',
      { producer: { acks: 1 }, faults: at3('crash-leader') },
      { producer: {} },
    ],
    ['no duplicate from an idempotent retry', { faults: at3('lose-ack') }, { producer: PRESETS.idempotent }],
    [
      'no reordering by an idempotent retry',
      { application: overlapping, faults: at3('reject', { error: 'NOT_ENOUGH_REPLICAS' }) },
      { producer: PRESETS.idempotent },
    ],
    [
      'read_committed gets nothing that was aborted',
      {
        producer: PRESETS.transactional,
        application: { intervalMs: 100 },
        consumer: { 'isolation.level': 'read_uncommitted' },
        faults: at3('abort-transaction'),
      },
      { consumer: {} },
    ],
    [
      'a commit after the booking skips nothing',
      { consumer: { commit: 'before' }, faults: crash },
      { consumer: { commit: 'after' } },
    ],
    [
      'a ledger that deduplicates books once',
      { consumer: {}, faults: crash },
      { consumer: { deduplicate: true } },
    ],
    [
      'a consumer’s transaction writes each record once',
      { consumer: { output: true }, faults: crash },
      { consumer: { commit: 'transaction' } },
    ],
  ])('%s', async (promise, weak, claimed) => {
    expect(await breachesOf(weak, claimed)).toContain(`broken: ${promise}`);
  });

  test('a transaction is whole', async () => {
    const hidden = (events) =>
      events.map((event) =>
        event.type === 'batch' && event.messages[0] === 3 ? { ...event, messages: [0] } : event,
      );
    expect(await breachesOf({ producer: PRESETS.transactional }, {}, hidden)).toEqual([
      'log.lost has no cause',
      'broken: no loss with acks=all and two in sync',
      'broken: a transaction is whole',
    ]);
  });

  test('and so is an anomaly that no fault brought on', async () => {
    const withoutFirings = (events) => events.filter(({ type }) => type !== 'fault-fired');
    expect(await breachesOf({ faults: at3('lose-ack') }, {}, withoutFirings)).toEqual([
      'log.duplicated is put down to client-retry, and no fault fired that brings that on',
      'unexplained-retry',
    ]);
  });
});
