import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { beforeAll, describe, expect, test } from 'vitest';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import { parseScenario } from '@/lib/core/scenario/parse';
import { readScenario } from '@/lib/core/scenario/read';
import { cureFor } from '@/lib/explain/cure/cure';
import { diagnose } from '@/lib/explain/diagnosis/diagnose';
import { messagesToTell, storyOf } from '@/lib/explain/story/story';
import { LOCALES, translatorFor } from '@/lib/i18n';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { drawnScenarios } from './support/drawn';
import { expectExplained, missingSteps } from './support/explaining';
import { viewOf } from './support/view';

const t = translatorFor('en');
const shipped = (name) => readScenario(readFileSync(`scenarios/${name}.yaml`, 'utf8'));
const causesOf = (view, message) =>
  diagnose(view, message).map(({ anomaly, cause }) => `${anomaly} ${cause}`);
const backlog = (consumer, ...faults) => ({
  application: { messages: 4 },
  consumer: { start: 'after-producer', 'session.timeout.ms': 3000, ...consumer },
  faults,
});
const onCommit = (kind, more) => ({ kind, request: 'offset-commit', message: 2, ...more });
const slow = (message, ms) => ({ kind: 'slow-booking', message, ms });
const joins = { kind: 'add-consumer', message: 2 };
const DEDUPLICATE = 'consumer.deduplicate=true';

test.concurrent.each([
  ['frozen-member', shipped('consumer-pause'), 4, DEDUPLICATE],
  ['read-again', shipped('consumer-crash-around-commit'), 4, DEDUPLICATE],
  ['commit-ahead', shipped('consumer-worker-pool'), 5, `consumer.commit=batch ${DEDUPLICATE}`],
  ['attempts-ran-out', shipped('consumer-poison-skip'), 4, 'consumer.onError=dead-letter'],
  ['dead-letter', shipped('consumer-poison-dead-letter'), 4, 'setAside'],
  ['started-at-latest', shipped('consumer-latest'), 1, 'consumer.auto.offset.reset=earliest'],
  ['kafkajs-zombie-not-fenced', shipped('kafkajs-zombie-consumer'), 10, DEDUPLICATE],
  [
    'kafkajs-zombie-not-fenced',
    {
      seed: 484_259,
      topic: { partitions: 6 },
      application: { messages: 1 },
      consumer: { commit: 'transaction', members: 2, 'session.timeout.ms': 2000 },
      faults: [onCommit('delay-ack', { message: 1, ms: 6000 })],
    },
    1,
    DEDUPLICATE,
  ],
  [
    'kafkajs-zombie-not-fenced',
    {
      application: { messages: 4 },
      consumer: { commit: 'transaction', output: true },
      faults: [
        { ...slow(3, 40_000), times: 2 },
        { ...joins, message: 1 },
        onCommit('delay-ack', { message: 4, ms: 2400 }),
      ],
    },
    4,
    DEDUPLICATE,
  ],
  [
    'kafkajs-zombie-not-fenced',
    {
      application: { messages: 11, intervalMs: 300 },
      consumer: { commit: 'transaction', output: true, members: 2, 'session.timeout.ms': 2000 },
      faults: [slow(11, 2500), { kind: 'pause-consumer', message: 3, ms: 2400 }],
    },
    9,
    DEDUPLICATE,
  ],
  [
    'resend-after-error',
    {
      seed: 2,
      ...backlog(
        { commit: 'auto', output: true, workers: 3, 'session.timeout.ms': 2000 },
        { kind: 'pause-consumer', message: 5, ms: 40_000 },
      ),
      application: { messages: 5 },
    },
    5,
    'resend',
  ],
  ['slow-handler', backlog({}, joins, slow(2, 5000)), 2, DEDUPLICATE],
  ['commit-refused', backlog({}, onCommit('reject', { error: 'REBALANCE_IN_PROGRESS' })), 2, DEDUPLICATE],
  ['commit-refused', backlog({}, onCommit('delay-ack', { ms: 40_000 })), 2, DEDUPLICATE],
  ['rebalance', backlog({ commit: 'batch', workers: 2 }, joins, slow(2, 5000)), 1, DEDUPLICATE],
  [
    'offset-moved-back',
    backlog({ workers: 2 }, slow(1, 200), slow(4, 400), { kind: 'crash-consumer', message: 4 }),
    3,
    DEDUPLICATE,
  ],
  [
    'commit-ahead',
    backlog({ workers: 2 }, slow(1, 400), { kind: 'crash-consumer', message: 3 }),
    1,
    `consumer.commit=batch ${DEDUPLICATE}`,
  ],
  [
    'skipped',
    backlog({ commit: 'before' }, onCommit('fail-after-write', { error: 'UNKNOWN_MEMBER_ID' })),
    2,
    `consumer.commit=after ${DEDUPLICATE}`,
  ],
  [
    'started-at-latest',
    backlog({ start: 'live', 'auto.offset.reset': 'latest' }, { kind: 'crash-consumer', message: 1 }),
    3,
    'consumer.auto.offset.reset=earliest',
  ],
  [
    'slow-handler',
    {
      ...backlog({}, slow(2, 5000)),
      topic: { 'replication.factor': 1, partitions: 3 },
      application: { messages: 4, keys: 0 },
    },
    2,
    'consumer.session.timeout.ms=11000',
  ],
])('%s (case %#) is diagnosed, told and cured', (cause, scenario, message, advice) =>
  expectExplained(scenario, message, cause, advice),
);

test('a story names the member, the assignment and the refusal', async () => {
  const view = await viewOf(backlog({}, { kind: 'pause-consumer', message: 2 }));
  const { steps } = storyOf(view, 2, t);
  expect(steps.map(({ title }) => title)).toEqual([
    'The broker stores it',
    'Member 1 reads it',
    'Member 1 freezes',
    'Member 2 gets the partition',
    'Member 2 reads it again',
    'Member 2 books it',
    'Member 2 commits',
    'Member 1 wakes',
    'Member 1 books it again',
    'Member 1’s commit is refused',
  ]);
  const factsOf = (kind) =>
    Object.fromEntries(steps.find((step) => step.kind === kind).facts.map(Object.values));
  expect(factsOf('assigned')).toEqual({ partition: '0', generation: '2' });
  expect(factsOf('offsetRefused')).toEqual({ error: 'UNKNOWN_MEMBER_ID', generation: '1' });
});

test('workers whose writes overlap across a freeze write each record once', async () => {
  const run = runnerOn(embeddedCluster());
  const scenario = parseScenario({
    seed: 837_789,
    application: { messages: 2 },
    consumer: { commit: 'auto', output: true, members: 2, workers: 3 },
    faults: [{ kind: 'pause-consumer', message: 2 }],
  });
  const { view } = await run(scenario, new AbortController().signal, 1);
  expect([causesOf(view, 1), causesOf(view, 2)]).toEqual([
    [],
    ['output.duplicated frozen-member', 'ledger.duplicated frozen-member'],
  ]);
});

test('a short pause is not blamed for what a crash repeats', async () => {
  const pause = { kind: 'pause-consumer', message: 2, ms: 100 };
  const view = await viewOf(backlog({ commit: 'batch' }, pause, { kind: 'crash-consumer', message: 3 }));
  expect(causesOf(view, 2)).toEqual(['ledger.duplicated read-again']);
});

test('KafkaJS answers for its zombie’s output and for what the offset repeats, but not for the booking', async () => {
  const view = await viewOf(backlog({ commit: 'transaction' }, { kind: 'pause-consumer', message: 2 }));
  const defect = 'kafkajs-zombie-not-fenced';
  expect([2, 3].map((message) => causesOf(view, message))).toEqual([
    [`output.duplicated ${defect}`, 'ledger.duplicated frozen-member'],
    [`output.duplicated ${defect}`, `ledger.duplicated ${defect}`],
  ]);
});

test('KafkaJS answers for the output that repeats after its zombie moved the offset back', async () => {
  const timedOut = {
    kind: 'fail-after-write',
    message: 2,
    error: 'REQUEST_TIMED_OUT',
    request: 'offset-commit',
  };
  const view = await viewOf({
    application: { messages: 2 },
    consumer: { commit: 'transaction' },
    faults: [{ kind: 'pause-consumer', message: 1 }, timedOut],
  });
  expect(causesOf(view, 2)).toContain('output.duplicated kafkajs-zombie-not-fenced');
});

test('a KafkaJS consumer that fetches on outside its group is replaced', async () => {
  const { view } = await runnerOn(embeddedCluster())(
    parseScenario({
      seed: 570_288,
      application: { messages: 2 },
      consumer: { commit: 'batch', workers: 3 },
      faults: [
        { kind: 'lose-ack', message: 1, request: 'offset-commit', holdMs: 30 },
        { kind: 'pause-consumer', message: 1, times: 3 },
      ],
    }),
    new AbortController().signal,
    2,
  );
  expect(view.timeline.events.map(({ type }) => type)).toContain('consumer-gave-up');
});

test('no transaction is proposed where KafkaJS would let a zombie commit it', async () => {
  const consumer = { output: true, deduplicate: true };
  const adviceFor = async (kind) => cureFor(await viewOf(backlog(consumer, { kind, message: 2 })), 2);
  expect(await adviceFor('pause-consumer')).toEqual({ none: 'notFenced' });
  expect(await adviceFor('crash-consumer')).toMatchObject({ why: 'consumerTransaction' });
});

describe('over drawn groups', () => {
  const inTurns = (items, work) => pLimit(8).map(items, (item) => work(item));
  let views = [];
  beforeAll(async () => {
    views = await inTurns(drawnScenarios(60, 1, isAboutGroup), viewOf);
  }, 180_000);

  test('every anomaly has a cause, and a story that shows it in both languages', () => {
    const causes = new Set();
    for (const view of views)
      for (const message of view.affectedMessages()) {
        const about = `message ${message} of ${JSON.stringify(view.scenario)}`;
        for (const { cause } of diagnose(view, message)) {
          causes.add(cause);
          expect(cause, about).not.toBe('unexplained');
          expect(missingSteps(view, message, cause), about).toEqual([]);
        }
        const steps = LOCALES.flatMap((locale) => storyOf(view, message, translatorFor(locale)).steps);
        expect(steps.filter(({ title, text }) => /story\.|undefined|none/.test(title + text))).toEqual([]);
      }
    expect(causes.size).toBeGreaterThanOrEqual(8);
  });

  test('a proposed cure cures', async () => {
    const proposals = views.flatMap((view) =>
      messagesToTell(view, 1)
        .map((message) => ({ message, cure: cureFor(view, message) }))
        .filter(({ cure }) => 'scenario' in cure),
    );
    const failures = await inTurns(proposals, async ({ message, cure }) =>
      (await viewOf(cure.scenario)).anomaliesOf(message).includes(cure.cures) ? [{ message, cure }] : [],
    );
    expect(failures.flat()).toEqual([]);
    expect(new Set(proposals.map(({ cure }) => cure.why)).size).toBeGreaterThanOrEqual(4);
  }, 180_000);
});
