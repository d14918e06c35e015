import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { beforeAll, describe, expect, test } from 'vitest';
import { runReport } from '@/components/panels/report/reports';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import { readScenario } from '@/lib/core/scenario/read';
import { cureFor } from '@/lib/explain/cure/cure';
import { messagesToTell, storyOf } from '@/lib/explain/story/story';
import { readRecording, recordingOf } from '@/lib/features/keep/recording';
import { LOCALES, translatorFor } from '@/lib/i18n';
import { drawnScenarios } from './support/drawn';
import { viewOf } from './support/view';

const t = translatorFor('en');
const shipped = (name) => readScenario(readFileSync(`scenarios/${name}.yaml`, 'utf8'));
const kindsOf = (view, message) => storyOf(view, message, t).steps.map(({ kind }) => kind);

/** A run mostly waits, so a few go side by side. */
const inTurns = (items, work) => pLimit(8).map(items, (item) => work(item));

/** A story explains an anomaly only if it holds one of these steps. */
const EXPLAINING = {
  'log.lost': ['requestLost', 'unsent', 'swallowed', 'leaderDied', 'forgotten'],
  'log.duplicated': ['storedAgain'],
  'log.reordered': ['overtaken'],
  'log.failed': ['toldError'],
  'log.writtenDespiteError': ['toldError'],
  'log.aborted': ['abortChosen'],
  'output.lost': ['consumerCrashed', 'offsetPassed'],
  'output.duplicated': ['outputAgain'],
  'ledger.lost': ['consumerCrashed', 'offsetPassed'],
  'ledger.duplicated': ['bookedAgain'],
  'ledger.phantom': ['booked'],
  'output.phantom': ['output'],
};

describe('over generated scenarios', () => {
  let views = [];
  beforeAll(async () => {
    views = await inTurns(
      drawnScenarios(80, 1, (scenario) => !isAboutGroup(scenario)),
      viewOf,
    );
  }, 120_000);

  test('every anomaly has a story that explains it, and each step is a real event, in order', () => {
    const seen = new Set();
    for (const view of views) {
      for (const message of view.affectedMessages()) {
        const about = `message ${message} of ${JSON.stringify(view.scenario)}`;
        const anomalies = view.anomaliesOf(message);
        const lostInLog = anomalies.includes('log.lost');
        for (const anomaly of anomalies) {
          seen.add(anomaly);
          const explaining = EXPLAINING[lostInLog && anomaly.endsWith('.lost') ? 'log.lost' : anomaly];
          expect(
            kindsOf(view, message).filter((kind) => explaining.includes(kind)),
            `${anomaly}: ${about}`,
          ).not.toEqual([]);
        }
        for (const locale of LOCALES) {
          const { steps } = storyOf(view, message, translatorFor(locale));
          const times = steps.map(({ event }) => event.t);
          expect(times, about).toEqual(times.toSorted((a, b) => a - b));
          expect(
            steps.filter(({ event }) => !view.timeline.events.includes(event)),
            about,
          ).toEqual([]);
          expect(steps.filter(({ title, text }) => /story\.|undefined/.test(title + text))).toEqual([]);
        }
      }
    }
    expect(seen.size).toBeGreaterThanOrEqual(9);
  });

  test('a proposed cure cures, and costs the message nothing worse', async () => {
    const proposals = views.flatMap((view) =>
      messagesToTell(view, 1)
        .map((message) => ({ message, cure: cureFor(view, message) }))
        .filter(({ cure }) => 'scenario' in cure),
    );
    const failures = await inTurns(proposals, async ({ message, cure }) => {
      const after = (await viewOf(cure.scenario)).anomaliesOf(message);
      return after.includes(cure.cures) || after.includes('log.lost') ? [{ message, cure, after }] : [];
    });
    expect(failures.flat()).toEqual([]);
    expect(new Set(proposals.map(({ cure }) => cure.why)).size).toBeGreaterThanOrEqual(7);
  }, 120_000);

  test('every recording opens whole, and gives a report', () => {
    for (const view of views) {
      const json = JSON.stringify(recordingOf(view));
      const opened = readRecording(Buffer.from(json));
      expect(recordingOf(opened)).toEqual(JSON.parse(json));
      expect(runReport(opened, 'de')).not.toMatch(/undefined|NaN|\b(story|cure|report)\.\w/);
    }
  });
});

describe.concurrent('the lesson of a shipped scenario', () => {
  test.each([
    ['retry-lose-ack', 'sent stored ackLost retried storedAgain toldSuccess', 'enable.idempotence=true'],
    ['acks0-lose-request', 'sent requestLost', 'acks=all'],
    [
      'idempotent-crash-producer',
      'sent stored producerCrashed successorSends storedAgain toldSuccess',
      'consumer.deduplicate=true',
    ],
    ['retries0-lose-ack', 'sent stored ackLost toldError', 'retries=5 enable.idempotence=true'],
    ['retry-too-large', 'sent refused toldError', 'lasting'],
    ['retry-reorders', 'overtaken retried stored', 'application.awaitEachSend=true'],
    ['leader-acks1', 'elected cut', 'acks=all'],
    [
      'followers-unclean-election',
      'followersStop sent stored toldSuccess leaderDied',
      'min.insync.replicas=2',
    ],
    ['followers-refused', 'refused toldError', 'unavailable'],
    ['consumer-commit-before', 'consumerCrashed', 'consumer.commit=after consumer.deduplicate=true'],
    ['consumer-auto-commit', 'booked consumerCrashed bookedAgain', 'consumer.deduplicate=true'],
    ['consumer-output-idempotent', 'bookedAgain outputAgain', 'consumer.commit=transaction'],
    ['transaction-lose-commit-ack-restart', 'toldError resent storedAgain', 'consumer.deduplicate=true'],
    ['kafkajs-retries-run-out', 'sent swallowed toldSuccess', 'application.onError=restart'],
    [
      'kafkajs-abort-and-repeat',
      'retried deduplicated ackLost aborted toldError resent swallowed',
      'application.onError=restart',
    ],
  ])('%s', async (name, plot, advice) => {
    const view = await viewOf(shipped(name));
    const message = view.verdict().log.lost[0] ?? view.firstAnomaly();
    const cure = cureFor(view, message);
    expect(kindsOf(view, message).join(' ')).toContain(plot);
    expect(cure.none ?? cure.settings.join(' ')).toBe(advice);
    if (cure.scenario) expect((await viewOf(cure.scenario)).anomaliesOf(message)).not.toContain(cure.cures);
  });
});

test('the steps carry what was on the wire', async () => {
  const view = await viewOf(shipped('idempotent-lose-ack'));
  const { steps, endings } = storyOf(view, 3, t);
  const facts = (kind) =>
    Object.fromEntries(steps.find((step) => step.kind === kind).facts.map(Object.values));
  const { producerId } = view.requests.attemptsOf(3)[0].batch;
  expect(facts('retried')).toEqual({ attempt: '2', sequence: '2' });
  expect(facts('sent')).toEqual({ 'producer id': `${producerId}`, epoch: '0', sequence: '2' });
  expect(facts('deduplicated')).toEqual({ sequence: '2', offset: '2' });
  expect(endings).toEqual([{ tone: 'stored', text: 'Stored once.' }]);
  expect(cureFor(view, 3)).toBeNull();
});

test('a long story keeps its beginning and its end', async () => {
  const faults = [{ kind: 'reject', error: 'NOT_LEADER_OR_FOLLOWER', message: 1, times: 20 }];
  const view = await viewOf({ producer: { retries: 20, 'retry.backoff.ms': 0 }, faults });
  expect(kindsOf(view, 1).join(' ')).toBe(
    'sent refused retried refused retried refused retried stored toldSuccess',
  );
  expect(storyOf(view, 1, t).omitted).toBe(34);
});

test('more retries come with sends that KafkaJS can retry safely', async () => {
  const view = await viewOf({
    topic: { partitions: 3 },
    producer: { retries: 0 },
    application: { messages: 6, batchSize: 2, keys: 3 },
    faults: [{ kind: 'crash-leader', message: 6 }],
  });
  const { settings, scenario } = cureFor(view, 6);
  expect(settings).toContain('application.batchSize=1');
  expect((await viewOf(scenario)).anomaliesOf(6)).toEqual([]);
});

test('a cure alters only the settings that the message was sent with', async () => {
  const changes = [{ message: 5, producer: { acks: 0 } }];
  const view = await viewOf({ changes, faults: [{ kind: 'lose-ack', message: 2 }] });
  const after = await viewOf(cureFor(view, 2).scenario);
  const sent = (message) => after.requests.attemptsOf(message)[0];
  expect(after.verdict().log.duplicated).toEqual([]);
  expect([sent(6).trace.sent.acks, sent(6).batch.producerId]).toEqual([0, -1]);
});
