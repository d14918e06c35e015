import { connect } from 'node:net';
import { describe, expect, test } from 'vitest';
import { producerAt, sending, trial, values } from '../support/own-client';
import { CLEAN_LOG } from '../support/run';

const IDEMPOTENT = { idempotent: true };
const fault = (kind, message, options) => ({ faults: [{ kind, message, ...options }] });
const withAcks = (acks, sends) => sends.map((send) => ({ ...send, acks }));
const json = (...list) => values(...list.map((value) => JSON.stringify(value)));

describe('without an id', () => {
  test.each([
    ['three equal records', values('x', 'x', 'x'), IDEMPOTENT],
    ['two tombstones', [1, 2].map(() => ({ messages: [{ key: 'k', value: null }] })), {}],
    ['a balance that comes back', values('100', '0', '100'), {}],
    ['equal records in one batch', [{ messages: [{ value: 'x' }, { value: 'x' }] }], {}],
  ])('%s are messages of their own', async (_, sends, options) => {
    const { log, sent, codes, notTested } = await trial(sending(sends, options));
    expect([log, sent, codes]).toEqual([
      CLEAN_LOG,
      sends.flatMap(({ messages }) => messages).length,
      ['equal-records'],
    ]);
    expect(notTested).toEqual(['accepted', 'identity', 'consumer', 'output', 'ledger']);
  });

  test('equal records in different topics are not even alike', async () => {
    const sends = [...values('x'), { ...values('x')[0], topic: 'b' }];
    const { log, sent, codes, own } = await trial(sending(sends), { topic: { partitions: 2 } });
    expect([log, sent, codes]).toEqual([CLEAN_LOG, 2, []]);
    expect(own.traffic.topics.partitionNames).toEqual(['a-0', 'a-1', 'b-0', 'b-1']);
  });

  test.each([
    [0, 'lose-request', 1],
    [0, 'lose-request', 3],
    [1, 'crash-leader', 3],
  ])('of equal records with acks=%i, %s loses number %i', async (acks, kind, message) => {
    const [before, after] = [values('x', 'y', 'x').slice(0, message), values('x', 'y', 'x').slice(message)];
    const { log, codes } = await trial(
      async (port) => {
        for (const sends of [before, after]) await sending(withAcks(acks, sends))(port);
      },
      fault(kind, message),
    );
    expect([log, codes]).toEqual([{ ...CLEAN_LOG, lost: [message] }, ['equal-records']]);
  });

  test.each([
    ['a cut connection', fault('lose-ack', 2)],
    ['an error', fault('fail-after-write', 2, { error: 'NOT_ENOUGH_REPLICAS_AFTER_APPEND' })],
    ['a time-out', fault('delay-ack', 2, { ms: 2200 })],
  ])('a record that comes again after %s is its retry', async (_, written) => {
    const { log, sent, codes, notTested } = await trial(
      sending(values('x', 'y', 'z'), { client: { requestTimeout: 1500 } }),
      written,
    );
    expect([log, sent, codes]).toEqual([{ ...CLEAN_LOG, duplicated: [2] }, 3, []]);
    expect(notTested).toContain('retry');
  });

  test('a sequence number tells a retry from an equal record', async () => {
    const { log, sent, codes } = await trial(
      sending(values('x', 'x', 'x'), IDEMPOTENT),
      fault('lose-ack', 2),
    );
    expect([log, sent, codes]).toEqual([CLEAN_LOG, 3, ['equal-records']]);
  });

  test('but not if it comes again with other headers, as when KafkaJS hands it to the next message', async () => {
    const sends = ['1', '2'].map((trace) => ({ messages: [{ value: 'x', headers: { trace } }] }));
    const givesUp = { ...IDEMPOTENT, retry: { retries: 1, initialRetryTime: 10 } };
    const { codes } = await trial(sending(sends, givesUp), fault('lose-ack', 1, { times: 2 }));
    expect(codes).toEqual(['retry-or-new-record']);
  });

  test('without one, the run says that it cannot tell', async () => {
    const { log, codes } = await trial(sending(values('x', 'x', 'x')), fault('lose-ack', 2));
    expect([log.duplicated, codes]).toEqual([[2], ['retry-or-new-record']]);
  });

  test('a fault that is over casts no doubt on later equal records', async () => {
    const { log, codes } = await trial(sending(values('y', 'x', 'x')), fault('lose-ack', 1));
    expect([log.duplicated, codes]).toEqual([[1], ['equal-records']]);
  });

  test('aborted records pair off with those sent after them, which are not out of order', async () => {
    const { log, sent } = await trial(async (port) => {
      const producer = await producerAt(port, { transactionalId: 't' });
      for (const [end, ...list] of [
        ['abort', 'x', 'x'],
        ['commit', 'y'],
        ['commit', 'x'],
      ]) {
        const transaction = await producer.transaction();
        await transaction.send({ topic: 'a', messages: list.map((value) => ({ value })) });
        await transaction[end]();
      }
      await producer.disconnect();
    });
    expect([log, sent]).toEqual([{ ...CLEAN_LOG, aborted: [2] }, 3]);
  });

  test('a batch that holds aborted records anew is in order as its program sent it', async () => {
    const { log, sent } = await trial(async (port) => {
      const producer = await producerAt(port, { transactionalId: 't' });
      for (const [end, ...list] of [
        ['abort', 'x', 'y'],
        ['commit', 'z', 'y', 'x'],
      ]) {
        const transaction = await producer.transaction();
        await transaction.send({ topic: 'a', messages: list.map((value) => ({ value })) });
        await transaction[end]();
      }
      await producer.disconnect();
    });
    expect([log, sent]).toEqual([CLEAN_LOG, 3]);
  });

  test('a successor’s commit does not cover what its predecessor left open', async () => {
    const { log, codes, sent } = await trial(async (port) => {
      for (const [end, ...list] of [
        ['isActive', 'x', 'y'],
        ['commit', 'x', 'z'],
      ]) {
        const producer = await producerAt(port, { transactionalId: 't' });
        const transaction = await producer.transaction();
        await transaction.send({ topic: 'a', messages: list.map((value) => ({ value })) });
        await transaction[end]();
        await producer.disconnect();
      }
    });
    expect([log, codes, sent]).toEqual([{ ...CLEAN_LOG, failed: [2] }, [], 3]);
  });
});

describe('with an id', () => {
  const sends = [
    [1, 'a', 'k'],
    [1, 'b', 'l'],
    [2, 'b', 'm'],
    [3, 'c', 'm'],
  ].map(([id, trace, key]) => ({
    messages: [{ key, value: JSON.stringify({ payment: { id }, trace }), headers: { trace } }],
  }));

  test.each([
    [{}, []],
    [{ fields: ['payment.id'] }, [1]],
    [{ header: 'trace' }, [2]],
    [{ key: true }, [3]],
    [{ fields: ['payment.id', 'trace'] }, []],
  ])('%j finds the duplicates %j', async (identity, duplicated) => {
    const { log, codes } = await trial(sending(sends), {}, { identity });
    expect([log, codes]).toEqual([{ ...CLEAN_LOG, duplicated }, duplicated.map(() => 'application-resend')]);
  });

  test('ids beyond 2^53 stay apart', async () => {
    const big = values('{"id":9007199254740992}', '{"id":9007199254740993}', '{"id": 9007199254740993}');
    const { log, own } = await trial(sending(big), {}, { identity: { fields: ['id'] } });
    expect([log.duplicated, own.traffic.numbers.idTexts.get(2)]).toEqual([[2], '9007199254740993']);
  });

  test.each(['app-store-changelog', 'app-by-account-repartition'])(
    'it does not count in %s',
    async (topic) => {
      const states = json({ id: 1, balance: 100 }, { id: 1, balance: 0 }).map((send) => ({ ...send, topic }));
      const { log, sent } = await trial(sending(states), {}, { identity: { fields: ['id'] } });
      expect([log, sent]).toEqual([CLEAN_LOG, 2]);
    },
  );
});

describe('order', () => {
  test.each([
    ['plain', {}],
    ['idempotent', IDEMPOTENT],
  ])('two %s producers with one client id do not overtake each other', async (_, options) => {
    const { log, events } = await trial(
      async (port, _stop, own) => {
        const [slow, quick] = [await producerAt(port, options), await producerAt(port, options)];
        const late = slow.send({ topic: 'a', ...values('x')[0] });
        await expect.poll(() => own.traffic.numbers.count).toBe(1);
        await Promise.all([late, quick.send({ topic: 'a', ...values('y')[0] })]);
        await Promise.all([slow.disconnect(), quick.disconnect()]);
      },
      fault('delay-request', 1, { ms: 1500 }),
    );
    expect(events.filter(({ type }) => type === 'batch').map(({ messages }) => messages)).toEqual([[2], [1]]);
    expect(log).toEqual(CLEAN_LOG);
  });

  test('one producer that reconnects does overtake itself', async () => {
    const { log } = await trial(
      async (port) => {
        const sockets = [];
        const socketFactory = (to) => sockets[sockets.push(connect(to.port, to.host, to.onConnect)) - 1];
        const retry = { initialRetryTime: 1000, factor: 0 };
        const producer = await producerAt(port, { client: { socketFactory }, retry });
        const retried = producer.send({ topic: 'a', ...values('x')[0] });
        // Until the client has noticed the cut, it would write into the dead connection.
        await expect.poll(() => sockets.some(({ closed }) => closed)).toBe(true);
        await Promise.all([retried, producer.send({ topic: 'a', ...values('y')[0], acks: 0 })]);
        await producer.disconnect();
      },
      fault('lose-request', 1),
    );
    expect(log).toEqual({ ...CLEAN_LOG, reordered: [1] });
  });
});
