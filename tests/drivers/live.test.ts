import { describe, expect, test } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { CLEAN_LOG, play, start } from '../support/run';
import { CHILD_CLIENTS } from './support';

describeWith(DRIVER_NEEDS, 'live, on', () => {
  describe.each(CHILD_CLIENTS)('%s', (client) => {
    const paced = { client, application: { intervalMs: 50 }, consumer: {} };

    test('a stream takes presses, a change and a breakpoint', async () => {
      const { run, next, of } = start(paced, { stream: true });
      const press = async (kind) => {
        run.command({ type: 'press', fault: { kind } });
        const { messages } = await next('fault-fired');
        await next('told', ({ first }) => first > messages[0]);
        return messages[0];
      };
      await next('booked');
      const duplicated = await press('lose-ack');
      const bookedTwice = await press('crash-consumer');

      const { producer, application, network } = parseScenario({
        ...paced,
        producer: { 'enable.idempotence': true },
      });
      run.command({ type: 'change', settings: { producer, application, network } });
      await next('told', (told) => told.producer === 2);
      run.command({ type: 'hold' });
      const { request } = await next('held');
      run.command({ type: 'decide', request, choice: 'late' });
      await next('told');
      run.command({ type: 'stop' });

      const { verdict, warnings } = await run.result;
      expect([verdict.log, warnings]).toEqual([{ ...CLEAN_LOG, duplicated: [duplicated] }, []]);
      expect(verdict.ledger.duplicated).toEqual([...new Set([duplicated, bookedTwice])]);
      expect(of('timed-out')).toMatchObject([{ request }]);
    });

    test.each([
      [{ kind: 'outage', ms: 1500 }, {}, {}],
      [{ kind: 'stall-replication', ms: 300 }, {}, {}],
      [{ kind: 'delay-request', ms: 2500 }, { 'request.timeout.ms': 1000 }, { duplicated: [3] }],
      [{ kind: 'zombie-producer' }, { 'enable.idempotence': true }, { duplicated: [3] }],
      [{ kind: 'zombie-producer' }, { 'transactional.id': 'transfers' }, {}],
    ])('%j with %j, which no shipped scenario has', async (fault, producer, log) => {
      const { verdict } = await play({ client, producer, faults: [{ ...fault, message: 3 }] });
      expect(verdict.log).toEqual({ ...CLEAN_LOG, ...log });
    });

    test('keys go where KafkaJS sends them, and keyless messages too', async () => {
      for (const keys of [7, 0]) {
        const written = { seed: 2, topic: { partitions: 3 }, application: { keys } };
        const places = ({ of }) => of('batch').map(({ partition, messages }) => [partition, messages]);
        expect(places(await play({ ...written, client }))).toEqual(places(await play(written)));
      }
    });
  });
});
