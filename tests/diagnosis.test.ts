import { describe, expect, test } from 'vitest';
import { CONNECT_PATIENCE_MS } from '@/lib/core/kafka/backoff';
import { overlay } from '@/lib/core/scenario/overlay';
import { parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS } from '@/lib/core/scenario/presets';
import { viewOfEvents } from '@/lib/core/view/replay';
import { cureFor } from '@/lib/explain/cure/cure';
import { CURES } from '@/lib/explain/cure/cures';
import { diagnose } from '@/lib/explain/diagnosis/diagnose';
import { findingsOf } from '@/lib/explain/diagnosis/findings';
import { storyOf } from '@/lib/explain/story/story';
import { cureText } from '@/lib/explain/wording/cures';
import { checkConfig } from '@/lib/features/config/check';
import { proofCureText } from '@/lib/features/config/describe';
import { proofsFor, WEAKNESSES } from '@/lib/features/config/proofs';
import { measure } from '@/lib/features/lessons/measures';
import { translatorFor } from '@/lib/i18n';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { HANGING_TRANSACTION, STOPPED_LEADER } from './support/elections';
import { viewOf } from './support/view';

const t = translatorFor('en');
const causesOf = (view, message) =>
  diagnose(view, message).map(({ anomaly, cause }) => `${anomaly} ${cause}`);
const proofOf = (text, weakness) =>
  proofsFor(text, {}, 0, checkConfig(text).producers[0]).find((proof) => proof.weakness === weakness);
const UNSAFE_TOPIC = { 'min.insync.replicas': 1, 'unclean.leader.election.enable': true };
const NO_RETRIES = { retries: 0 };
const tooLarge = (message) => ({ kind: 'reject', error: 'MESSAGE_TOO_LARGE', message });

describe.concurrent('a loss is a failover', () => {
  const crash = { producer: { acks: 1 }, consumer: {}, faults: [{ kind: 'crash-leader', message: 3 }] };

  test('only if the broker that died had the message, in the story as in the diagnosis', async () => {
    const view = await viewOf(crash);
    const dies = (run) => storyOf(run, 3, t).steps.some(({ kind }) => kind === 'leaderDied');
    expect([causesOf(view, 3), dies(view)]).toEqual([['log.lost failover', 'ledger.lost failover'], true]);

    const elsewhere = viewOfEvents(
      view.timeline.events.map((event) =>
        event.type === 'broker' ? { ...event, broker: (event.broker % 3) + 1 } : event,
      ),
    );
    expect([causesOf(elsewhere, 3)[0], dies(elsewhere)]).toEqual(['log.lost unexplained', false]);
  });

  test('also if its leader shut down, and the log never showed the record, as on a real cluster', async () => {
    const { timeline } = await viewOf(STOPPED_LEADER);
    const isUnseen = ({ type, messages }) => type === 'truncated' || (type === 'batch' && messages[0] < 3);
    const view = viewOfEvents(timeline.events.filter((event) => !isUnseen(event)));
    expect(causesOf(view, 1)).toEqual(['log.lost failover']);
  });

  test('that needs min.insync.replicas only if the leader was alone', async () => {
    const view = await viewOf({ ...crash, topic: UNSAFE_TOPIC });
    expect(cureFor(view, 3)).toMatchObject({ why: 'acksAll', settings: ['acks=all'] });
  });

  test('not if its request was lost, whatever befell a broker later', async () => {
    const view = await viewOf({
      topic: UNSAFE_TOPIC,
      producer: PRESETS['at-most-once'],
      application: { messages: 4, intervalMs: 100 },
      faults: [
        { kind: 'lose-request', message: 1 },
        { kind: 'crash-leader', message: 4 },
      ],
    });
    expect(causesOf(view, 1)).toEqual(['log.lost never-arrived']);
    expect(cureFor(view, 1).why).toBe('awaitAck');
  });
});

test('with acks=0, a write to a broker that no longer leads is refused unheard', async () => {
  const view = await viewOf({
    topic: { partitions: 3 },
    producer: PRESETS['at-most-once'],
    application: { messages: 6, keys: 0, intervalMs: 100 },
    faults: [{ kind: 'stop-followers', message: 1, ms: 5 }],
  });
  const [lost] = view.verdict().log.lost;
  expect(causesOf(view, lost)).toEqual(['log.lost refused-unheard']);
  expect(storyOf(view, lost, t).steps.map(({ kind }) => kind)).toEqual(['sent', 'refused']);
  expect((await viewOf(cureFor(view, lost).scenario)).verdict().log.lost).toEqual([]);
});

describe.concurrent('an error is explained by what the message met', () => {
  test('and not by a fault that never fired', async () => {
    const view = await viewOf({
      producer: NO_RETRIES,
      faults: [{ kind: 'lose-request', message: 3 }, tooLarge(3)],
    });
    expect(view.judge.result().faults.map(({ fired }) => fired)).toEqual([1, 0]);
    expect(causesOf(view, 3)).toEqual(['log.failed retries-ran-out']);
    // A retry would meet that fault, so none is promised.
    expect(cureFor(view, 3)).toEqual({ none: 'unknown' });
  });

  test('and not by the refusal of another message', async () => {
    const view = await viewOf({
      producer: NO_RETRIES,
      faults: [tooLarge(1), { kind: 'lose-request', message: 3 }],
    });
    expect([cureFor(view, 1).none, cureFor(view, 3).why]).toEqual(['lasting', 'retries']);
    expect((await viewOf(cureFor(view, 3).scenario)).anomaliesOf(3)).toEqual([]);
  });

  test('and an outage that outlasts the client’s reconnecting is promised no cure by retries', async () => {
    const faults = [{ kind: 'outage', message: 1, ms: 2 * CONNECT_PATIENCE_MS }];
    const view = await viewOf({ application: { messages: 1 }, faults });
    expect([causesOf(view, 1), cureFor(view, 1)]).toEqual([
      ['log.failed retries-ran-out'],
      { none: 'unknown' },
    ]);
  }, 30_000);

  test('such as a transaction that outlasts its time-out', async () => {
    const view = await viewOf({
      producer: { ...PRESETS.transactional, 'transaction.timeout.ms': 3000 },
      application: { messages: 2, intervalMs: 20_000 },
    });
    expect([causesOf(view, 1), cureFor(view, 1)]).toEqual([
      ['log.failed transaction-timed-out'],
      { none: 'transactionTimeout' },
    ]);
  });

  test('such as the outage that kept a successor from connecting, whatever the zombie sent later', async () => {
    const view = await viewOf({
      producer: PRESETS['at-most-once'],
      application: { messages: 4, awaitEachSend: false },
      network: { latencyMs: 40 },
      faults: [
        { kind: 'outage', message: 4, ms: 40_000 },
        { kind: 'zombie-producer', message: 2 },
      ],
    });
    expect(causesOf(view, 2)).toEqual(['log.failed retries-ran-out']);
  });

  test('and not by missing followers that its request never got to', async () => {
    const view = await viewOf({
      producer: NO_RETRIES,
      application: { messages: 2 },
      faults: [{ kind: 'stop-followers', message: 1 }, tooLarge(1)],
    });
    expect([1, 2].flatMap((message) => causesOf(view, message))).toEqual([
      'log.failed refused',
      'log.failed too-few-brokers',
    ]);
  });
});

test.concurrent.each([
  ['unconfirmed', 'acks=0'],
  ['noRetries', 'retries=0'],
  ['leaderOnly', 'acks=1'],
  ['retryDuplicates', 'enable.idempotence=false'],
  ['restartDuplicates', 'acks=all'],
  ['replicas', 'acks=all'],
  ['aborted', 'transactional.id=a\nisolation.level=read_uncommitted'],
  ['consumer', 'acks=all'],
])('the Lab finds the cause and the cure that Check names for the weakness %s', async (weakness, text) => {
  const proof = proofOf(text, weakness);
  const view = await viewOf(proof.runs[0].scenario);
  const message = view.firstAnomaly();
  expect(diagnose(view, message)[0].cause).toBe(WEAKNESSES[weakness]);
  expect(cureFor(view, message).why).toBe(proof.cures[0]);
});

describe.concurrent('the duplicate after the crash of an idempotent producer', () => {
  const crashing = (when) => ({
    producer: PRESETS.idempotent,
    consumer: {},
    faults: [{ kind: 'crash-producer', message: 3, when }],
  });

  test('gets the same answer in the Lab and in Check', async () => {
    const proof = proofOf('enable.idempotence=true', 'restartDuplicates');
    const cure = cureFor(await viewOf(proof.runs[0].scenario), 3);
    expect([cure.why, cure.narrows]).toEqual(['businessId', 'transaction']);
    expect(proof.cures).toEqual(['businessId', 'transaction']);
    expect(proofCureText(t, proof)).toContain(cureText(t, cure));
  });

  test.each([
    ['before-ack', 'businessId', ['log.duplicated']],
    ['after-success', 'businessId', ['log.duplicated']],
    ['before-ack', 'transaction', []],
    ['after-success', 'transaction', ['log.duplicated', 'ledger.duplicated']],
  ])('a crash %s: %s leaves %j', async (when, cure, left) => {
    const { scenario } = await viewOf(crashing(when));
    expect((await viewOf(overlay(scenario, CURES[cure].settings))).anomaliesOf(3)).toEqual(left);
  });
});

describe.concurrent('the gravest is the same', () => {
  test('for the sentence and for the message that is shown first', async () => {
    const view = await viewOf({
      producer: NO_RETRIES,
      faults: [
        { kind: 'lose-request', message: 2 },
        { kind: 'lose-ack', message: 4 },
      ],
    });
    expect(findingsOf(view).map(({ list }) => list)).toEqual(['writtenDespiteError', 'failed']);
    expect(view.firstAnomaly()).toBe(4);
  });

  test('for the sentence, the diagnosis and a lesson’s question', async () => {
    const view = await viewOf({
      producer: { retries: 1 },
      application: { messages: 2, awaitEachSend: false },
      faults: [
        { kind: 'reject', error: 'NOT_LEADER_OR_FOLLOWER', message: 1 },
        { kind: 'lose-ack', message: 1 },
      ],
    });
    expect(findingsOf(view).map(({ list }) => list)).toEqual(['writtenDespiteError', 'reordered']);
    expect(view.anomaliesOf(1)).toEqual(['log.writtenDespiteError', 'log.reordered']);
    expect(measure(view, 'fate', 1)).toBe('writtenDespiteError');
  });
});

test('KafkaJS answers for a retry that leaves after its send has failed', async () => {
  const scenario = parseScenario({
    topic: { partitions: 3 },
    producer: { retries: 1, 'enable.idempotence': true },
    application: { messages: 3, batchSize: 3, keys: 3 },
    faults: [
      { kind: 'lose-request', message: 1, times: 2 },
      { kind: 'stall-replication', message: 3, ms: 200, followers: 1 },
    ],
  });
  const { view } = await runnerOn(embeddedCluster())(scenario, new AbortController().signal, 1);
  const [told, retry] = view.timeline.of(3, 'told', 'request').slice(-2);
  expect([told.type, retry.type]).toEqual(['told', 'request']);
  expect(causesOf(view, 3)[0]).toBe('log.duplicated kafkajs-sequence-changed');
  expect(view.warnings().map(({ code }) => code)).toEqual(['kafkajs-sequence-changed']);
});

test('a write that outlives its aborted transaction is committed with the next', async () => {
  const view = await viewOf({
    producer: { ...PRESETS.transactional, retries: 1, 'retry.backoff.ms': 1, 'request.timeout.ms': 500 },
    application: { messages: 3, transactionSize: 2 },
    faults: [{ kind: 'delay-request', message: 2, ms: 2400 }],
  });
  expect(causesOf(view, 2)).toEqual(['log.writtenDespiteError late-write']);
  expect(view.judge.torn.messages).toEqual([1, 2]);
  expect((await viewOf(cureFor(view, 2).scenario)).affectedMessages()).toEqual([]);
});

describe('an unclean election', () => {
  const unclean = { 'unclean.leader.election.enable': true };
  const pair = { ...unclean, 'replication.factor': 2, 'min.insync.replicas': 1 };
  const crashes = (message, times, when) => ({ kind: 'crash-leader', message, times, when });

  test.each([
    [
      'takes back the output of a message that it keeps',
      { topic: pair, application: { messages: 2 }, consumer: { output: true } },
      [crashes(1, 1, 'before-ack'), crashes(2, 1, 'before-ack')],
      [1, 'output.lost'],
    ],
    [
      'takes back the commit of a record that it keeps',
      { topic: pair, producer: PRESETS.transactional, application: { messages: 2, transactionSize: 1 } },
      [crashes(1, 1, 'before-ack'), crashes(2, 1, 'before-ack')],
      [1, 'log.lost'],
    ],
    [
      'brings back a record at an offset that the group has passed',
      { topic: unclean, application: { messages: 2, intervalMs: 700, awaitEachSend: false }, consumer: {} },
      [crashes(1, 3, 'before-replication')],
      [1, 'ledger.lost'],
    ],
  ])('%s', async (_, scenario, faults, [message, anomaly]) => {
    const view = await viewOf({ ...scenario, faults });
    expect(causesOf(view, message)).toContain(`${anomaly} unclean-election`);
    expect(storyOf(view, message, t).steps.map(({ text }) => text)).toContain(t('story.elected.unclean'));
    const cure = cureFor(view, message);
    expect(cure.settings).toContain('unclean.leader.election.enable=false');
    expect((await viewOf(cure.scenario)).anomaliesOf(message)).not.toContain(anomaly);
  });

  test('that cuts off the last marker leaves no verdict, and the error says why', async () => {
    await expect(viewOf(HANGING_TRANSACTION)).rejects.toThrow(
      /^A transaction hangs: an unclean election .* offset 0 of input partition 0 /,
    );
  });

  test.each([false, true])(
    'is not that of an eligible replica, whether allowed (%s) or not',
    async (allowed) => {
      const view = await viewOf(
        overlay(STOPPED_LEADER, { topic: { 'unclean.leader.election.enable': allowed } }),
      );
      const steps = Object.fromEntries(storyOf(view, 1, t).steps.map(({ kind, text }) => [kind, text]));
      expect(causesOf(view, 1)).toEqual(['log.lost failover']);
      expect(steps).toMatchObject({
        leaderStopped: t('story.text.leaderDiedAlone'),
        elected: t('story.elected.eligible'),
      });
      expect((await viewOf(cureFor(view, 1).scenario)).anomaliesOf(1)).not.toContain('log.lost');
    },
  );
});
