import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { viewOfEvents } from '@/lib/core/view/replay';
import { findingsOf } from '@/lib/explain/diagnosis/findings';
import { CLEAN_LEDGER, CLEAN_LOG, CLEAN_OUTPUT, play } from './support/run';

const transactional = { 'transactional.id': 'transfers' };

describe.concurrent('transactions', () => {
  test('one over three partitions is seen whole or not at all', async () => {
    const { verdict, of } = await play({
      topic: { partitions: 3 },
      producer: transactional,
      application: { keys: 0, messages: 9, transactionSize: 3 },
      consumer: {},
      faults: [{ kind: 'abort-transaction', message: 5 }],
    });
    const aborted = of('batch').filter(({ messages }) => messages[0] >= 4 && messages[0] <= 6);
    expect(aborted.map(({ partition }) => partition).sort()).toEqual([0, 1, 2]);
    expect(
      of('booked')
        .map(({ message }) => message)
        .sort(),
    ).toEqual([1, 2, 3, 7, 8, 9]);
    expect(verdict).toEqual({
      log: { ...CLEAN_LOG, aborted: [4, 5, 6] },
      output: null,
      ledger: CLEAN_LEDGER,
    });
  });

  test('one that a crash leaves half written on several partitions is not seen at all', async () => {
    const { verdict, of } = await play({
      topic: { partitions: 3 },
      producer: transactional,
      application: { keys: 0, messages: 3, source: 'memory' },
      consumer: {},
      faults: [{ kind: 'crash-producer', message: 3, when: 'before-send' }],
    });
    expect(of('batch')).toHaveLength(2);
    expect(of('marker').map(({ commit }) => commit)).toEqual([false, false]);
    expect([of('booked'), verdict.log.lost]).toEqual([[], [1, 2, 3]]);
  });

  test('a zombie is fenced with a transactional id', async () => {
    const { verdict, of } = await play({
      producer: transactional,
      faults: [{ kind: 'zombie-producer', message: 3 }],
    });
    expect(of('zombie-ended')).toMatchObject([{ error: 'INVALID_PRODUCER_EPOCH' }]);
    expect(verdict.log).toEqual(CLEAN_LOG);
  });

  test('a zombie duplicates without one, idempotent or not', async () => {
    const { verdict, of } = await play({
      producer: { 'enable.idempotence': true },
      faults: [{ kind: 'zombie-producer', message: 3 }],
    });
    expect(of('zombie-ended')[0].error).toBeUndefined();
    expect(verdict.log).toEqual({ ...CLEAN_LOG, duplicated: [3] });
  });

  test('a crash after the commit duplicates despite the transactional id', async () => {
    const { verdict } = await play({
      producer: transactional,
      faults: [{ kind: 'crash-producer', message: 3, when: 'after-success' }],
    });
    expect(verdict.log).toEqual({ ...CLEAN_LOG, duplicated: [1, 2, 3, 4, 5] });
  });

  test.each([
    ['outbox', []],
    ['memory', [1, 2, 3, 4, 5]],
  ])('a crash before the commit, with the source %s, loses %j', async (source, lost) => {
    const { verdict, faults } = await play({
      producer: transactional,
      application: { source },
      faults: [{ kind: 'crash-producer', message: 3, when: 'before-commit' }],
    });
    expect([verdict.log, faults[0].fired]).toEqual([{ ...CLEAN_LOG, lost }, 1]);
  });

  test('one that outlasts its timeout is aborted by the coordinator', async () => {
    const { verdict, of } = await play({
      producer: { ...transactional, 'transaction.timeout.ms': 200, 'request.timeout.ms': 10_000 },
      application: { messages: 2 },
      faults: [{ kind: 'delay-request', request: 'end-txn', message: 1, ms: 2000 }],
    });
    expect(of('told')).toMatchObject([{ outcome: 'error', error: 'INVALID_PRODUCER_EPOCH' }]);
    expect(verdict.log).toEqual({ ...CLEAN_LOG, failed: [1, 2] });
  });

  test.each(['before-replication', 'before-ack'])("one survives its leader's death %s", async (when) => {
    const { verdict, of } = await play({
      producer: { ...transactional, retries: 30 },
      faults: [{ kind: 'crash-leader', message: 3, when }],
    });
    expect(of('broker')[0]).toMatchObject({ broker: 1, state: 'killed' });
    expect(verdict.log).toEqual(CLEAN_LOG);
  });
});

describe.concurrent('the consumer and its ledger', () => {
  const crash = [{ kind: 'crash-consumer', message: 4 }];

  test('a crash in read-process-write leaves the output exact, yet books twice', async () => {
    const { verdict } = await play({ consumer: { commit: 'transaction' }, faults: crash });
    expect(verdict.output).toEqual(CLEAN_OUTPUT);
    expect(verdict.ledger).toEqual({ ...CLEAN_LEDGER, duplicated: [4] });
  });

  test('deduplicate cures that', async () => {
    const { verdict, of } = await play({
      consumer: { commit: 'transaction', deduplicate: true },
      faults: crash,
    });
    expect(of('booked').filter(({ ignored }) => ignored)).toMatchObject([{ message: 4, consumer: 2 }]);
    expect([verdict.output, verdict.ledger]).toEqual([CLEAN_OUTPUT, CLEAN_LEDGER]);
  });

  test('a read_uncommitted consumer books an aborted transfer', async () => {
    const { verdict, codes } = await play({
      producer: transactional,
      consumer: { 'isolation.level': 'read_uncommitted' },
      faults: [{ kind: 'abort-transaction', message: 7 }],
    });
    expect([verdict.ledger, codes]).toEqual([{ ...CLEAN_LEDGER, phantom: [6, 7, 8, 9, 10] }, []]);
  });

  test('a duplicate in the log is booked twice, and a loss there is lost to the ledger too', async () => {
    const { verdict } = await play({
      application: { source: 'memory' },
      consumer: { output: true },
      faults: [
        { kind: 'lose-ack', message: 2 },
        { kind: 'crash-producer', message: 5, when: 'before-send' },
      ],
    });
    expect(verdict.output).toEqual({ lost: [5], duplicated: [2], phantom: [] });
    expect(verdict.ledger).toEqual({ ...CLEAN_LEDGER, lost: [5], duplicated: [2] });
  });

  test('a crash after committing the last message still ends the run', async () => {
    const { verdict } = await play({
      consumer: { commit: 'before', output: true },
      faults: [{ kind: 'crash-consumer', message: 10 }],
    });
    expect([verdict.output.lost, verdict.ledger.lost]).toEqual([[10], [10]]);
  });

  test('it reads on past the death of a leader', async () => {
    const { verdict } = await play({
      producer: { retries: 30 },
      consumer: { deduplicate: true },
      faults: [{ kind: 'crash-leader', message: 4 }],
    });
    expect([verdict.log, verdict.ledger]).toEqual([CLEAN_LOG, CLEAN_LEDGER]);
  });
});

const fixture = (name) => parse(readFileSync(`tests/fixtures/runs/${name}.yaml`, 'utf8'));

test('a commit without one of its messages is torn, in the headline too, and KafkaJS is named', async () => {
  const { warnings, events } = await play(fixture('torn-transaction'));
  expect(warnings).toMatchObject([
    { code: 'kafkajs-message-never-sent', messages: [2] },
    { code: 'transaction-torn', messages: [1, 2, 3, 4, 5] },
  ]);
  expect(findingsOf(viewOfEvents(events))[0]).toMatchObject({ list: 'torn', messages: [2] });
});

test('aborted transfers that reach the output are phantoms there', async () => {
  const { verdict, events } = await play(fixture('aborted-reaches-output'));
  expect(verdict.output).toEqual({ lost: [], duplicated: [], phantom: [1, 2, 3, 4, 5] });
  expect(findingsOf(viewOfEvents(events))[0].wording).toBe('phantomEverywhere');
});
