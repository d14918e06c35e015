import { describe, expect, test } from 'vitest';
import { readRecording } from '@/lib/features/keep/recording';
import { acklab, scratchFile } from '../support/cli';
import { ACCEPTED, BOOKED, FILL_OUTBOX, faults, INPUT, judged, relay, worker } from '../support/service';

const OUTPUT = ['--output', 'settled'];
const signalsOf = ({ of }) => of('instance-signalled').map(({ instance, signal }) => `${instance} ${signal}`);

describe('a worker behind the proxy', () => {
  test('gets the three answers, though it starts at the latest offset of three partitions', async () => {
    const file = scratchFile(
      'plan.yaml',
      'topic: {partitions: 3}\napplication: {messages: 12, keys: 0, intervalMs: 5}',
    );
    const run = await judged(file, INPUT, BOOKED, OUTPUT, worker('output=settled,audit latest=1'));
    expect([run.status, run.sent, run.anomalies, run.notTested]).toEqual([0, 12, {}, ['other-topics']]);
    expect(run.groups).toEqual([
      { group: 'ledger', topic: 'payments', delivered: 12, deliveredAgain: 0, committed: 12 },
    ]);
    expect(run.warnings).toMatchObject([
      { code: 'key-ignored', detail: expect.stringContaining('application.intervalMs') },
    ]);
    const { status, stderr, of, anomalies, codes, ...recording } = run;
    expect(readRecording(Buffer.from(JSON.stringify(recording))).verdict()).toEqual(run.verdict);
  });

  test.each([
    ['commit=after', '', { 'ledger.duplicated': [3] }],
    ['commit=after', ', when: after-commit', {}],
    ['commit=before', ', when: after-commit', { 'ledger.lost': [3] }],
    ['commit=after unique=1', ', when: before-commit', {}],
  ])('with %s, a crash at message 3%s gives %j', async (ways, when, anomalies) => {
    const run = await judged(INPUT, BOOKED, faults(`kind: crash-consumer, message: 3${when}`), worker(ways));
    expect(run.anomalies).toEqual(anomalies);
    expect([signalsOf(run), run.sessionsEnded]).toEqual([['1 SIGKILL', '2 SIGTERM'], 1]);
    expect(run.groups[0].deliveredAgain).toBe(when.includes('after') ? 2 : 3);
    expect(run.of('ledger-read').filter(({ after }) => after === 1)).toHaveLength(1);
  });

  test.each([
    ['after', 'kind: crash-producer, when: before-ack', { 'output.duplicated': [3] }],
    ['after', 'kind: crash-producer, when: before-send', {}],
    ['after', 'kind: lose-ack, topic: settled', { 'output.duplicated': [3] }],
    ['after', 'kind: lose-ack, topic: audit', {}],
    ['before', 'kind: crash-producer, when: before-send', { 'output.lost': [3] }],
    ['transaction', 'kind: crash-producer, when: before-ack', {}],
    ['transaction', 'kind: crash-consumer, when: before-commit', {}],
    ['transaction', 'kind: crash-consumer, when: after-commit', {}],
  ])('that commits %s and meets %s has the output %j', async (commit, fault, anomalies) => {
    const output = fault.includes('topic') ? 'audit,settled' : 'settled';
    const run = await judged(
      INPUT,
      OUTPUT,
      faults(`${fault}, message: 3`),
      worker(`commit=${commit} output=${output}`),
    );
    expect([run.anomalies, run.verdict.ledger, run.codes]).toEqual([anomalies, null, []]);
  });

  test('that parks a message in --dead-letter has not lost it', async () => {
    const run = await judged(INPUT, BOOKED, '--dead-letter', 'parked', worker('park=4'));
    expect(run.anomalies).toEqual({ 'ledger.deadLettered': [4] });
  });

  test('that is frozen books again what a second instance has booked', async () => {
    const run = await judged(
      INPUT,
      BOOKED,
      '--idle',
      '1s',
      faults('kind: pause-consumer, message: 6'),
      worker(),
    );
    expect(signalsOf(run)).toEqual(['1 SIGSTOP', '1 SIGCONT', '1 SIGTERM', '2 SIGTERM']);
    expect(run.stderr).toMatch(/instance 1 is process[\s\S]*instance 2 is process/);
    expect(run.anomalies).toEqual({ 'ledger.duplicated': [6] });
    expect(run.of('commit-ended').map(({ answer }) => answer)).toContain('UNKNOWN_MEMBER_ID');
  });

  test('gets SIGTERM and a successor in its place', async () => {
    const run = await judged(INPUT, BOOKED, faults('kind: remove-consumer, message: 6'), worker('unique=1'));
    expect(run.of('instance-started')).toMatchObject([{ place: 1 }, { place: 1, reason: 'shutdown' }]);
    expect([run.anomalies, run.command, run.codes]).toEqual([{}, { status: null, signal: 'SIGTERM' }, []]);
  });

  test('that ends after a fault is restarted, with a warning', async () => {
    const run = await judged(
      INPUT,
      OUTPUT,
      faults('kind: lose-request, message: 2'),
      worker('output=settled fragile=1'),
    );
    expect([run.status, run.anomalies, run.codes]).toEqual([0, {}, ['service-restarted']]);
  });

  test('whose last commit is never tried again is judged all the same', async () => {
    const run = await judged(
      INPUT,
      BOOKED,
      faults('kind: crash-consumer, message: 1'),
      '--messages',
      '1',
      worker('commit=before latest=1'),
    );
    expect([run.anomalies, run.groups[0].committed]).toEqual([{ 'ledger.lost': [1] }, 0]);
  });

  test('gets the user’s records however they were saved, and is judged by their ids', async () => {
    const file = scratchFile(
      'records.jsonl',
      '\uFEFF{"ref":"pay-ä"}\r\n\r\n {"ref": "pay-2"} \r\n{"ref":"pay-3"}',
    );
    const flags = ['--records', file, '--id-field', 'ref'];
    const run = await judged(
      INPUT,
      BOOKED,
      flags,
      faults('kind: crash-consumer, message: 1'),
      worker('field=ref'),
    );
    expect([run.sent, run.anomalies, run.ids]).toEqual([3, { 'ledger.duplicated': [1] }, { 1: 'pay-ä' }]);
  });

  test('with no flag at all has its group summed up', async () => {
    const program = `
      const kafka = new (require('kafkajs').Kafka)({ brokers: [process.env.KAFKA_BOOTSTRAP_SERVERS], logLevel: 0 });
      const [producer, consumer] = [kafka.producer(), kafka.consumer({ groupId: 'readers' })];
      let rounds = 0;
      producer.connect().then(async () => {
        await producer.send({ topic: 'orders', messages: ['a', 'b', 'c'].map((value) => ({ value })) });
        await consumer.subscribe({ topic: 'orders', fromBeginning: true });
        await consumer.run({ autoCommit: false, eachBatch: async ({ batch: { topic } }) => {
          if (rounds++ === 0) return consumer.seek({ topic, partition: 0, offset: '1' });
          await consumer.commitOffsets([{ topic, partition: 0, offset: '2' }]);
          process.exit();
        } });
      });`;
    const { status, stdout } = await acklab('proxy', '--port', '0', '--', 'node', '-e', program);
    expect([status, stdout]).toEqual([
      0,
      expect.stringContaining('Group readers, on orders: 3 delivered, 2 delivered again, 2 committed'),
    ]);
  });
});

describe('a relay behind the proxy', () => {
  const outbox = [...ACCEPTED, '--before', FILL_OUTBOX];

  test.each([
    ['stop=2', [], { 'log.lost': [3] }],
    ['stop=0', [], { 'log.lost': [1, 2, 3] }],
    ['mark=first', ['kind: crash-producer, when: before-send, message: 2'], { 'log.lost': [2] }],
    ['mark=first', ['kind: crash-producer, when: before-ack, message: 2'], {}],
    ['mark=last', ['kind: crash-producer, when: before-ack, message: 2'], { 'log.duplicated': [2] }],
    [
      'mark=first transactions=1',
      ['kind: crash-producer, when: before-commit, message: 2'],
      { 'log.lost': [2] },
    ],
  ])('with %s and %j gives %j', async (ways, planned, anomalies) => {
    const run = await judged(outbox, faults(...planned), relay(ways));
    expect([run.anomalies, run.notTested]).toEqual([anomalies, ['consumer', 'output', 'ledger']]);
    expect(Object.values(run.ids)).toEqual(
      Object.values(anomalies)
        .flat()
        .map((message) => `a-${message}`),
    );
  });

  test('that stays is given work by --drive, and is ended once it is idle', async () => {
    const run = await judged(ACCEPTED, '--drive', FILL_OUTBOX, relay('stay'));
    expect([run.sent, run.anomalies, signalsOf(run)]).toEqual([3, {}, ['1 SIGTERM']]);
  });
});
