// What the pages, lessons and manual say that Java and librdkafka do. The shipped scenarios and lessons show the rest.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { CLIENTS } from '@/lib/core/clients/profile';
import { cureFor } from '@/lib/explain/cure/cure';
import { diagnose } from '@/lib/explain/diagnosis/diagnose';
import { storyOf } from '@/lib/explain/story/story';
import { DEFAULT_CONDITIONS } from '@/lib/features/cost/types';
import { translatorFor } from '@/lib/i18n';
import { SeededPartitioner } from '@/server/clients/partitioner';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { measureCost } from '@/server/cost/measure';
import { WireClient } from '@/server/wire/client';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { CLEAN_LOG, play } from '../support/run';
import { viewOf } from '../support/view';
import { bareDriver, CHILD_CLIENTS } from './support';

const idempotent = { 'enable.idempotence': true };
const transactional = { 'transactional.id': 'transfers' };
/** The first two wait, until the client has its connection. */
const OVERLAPPING_FROM_3 = {
  application: { intervalMs: 60, messages: 8 },
  changes: [{ message: 3, application: { awaitEachSend: false }, network: { latencyMs: 200 } }],
};
const LOST_ACK = { kind: 'lose-ack', message: 3 };

/** Gives the library other properties than a run would. Undefined leaves one out. */
function configure(client, role, changes) {
  const usual = CLIENTS[client][role];
  vi.spyOn(CLIENTS[client], role).mockImplementation((settings) =>
    JSON.parse(JSON.stringify(changes.only ?? { ...usual(settings), ...changes })),
  );
}

const batchesOf = ({ of }, message) =>
  of('request')
    .flatMap(({ batches }) => batches)
    .filter(({ messages }) => messages.includes(message));

async function committedIn(session) {
  const { group: groupId, input: name } = session.names;
  const answers = session.brokers.map(async (broker) => {
    const wire = new WireClient(await session.connect(broker));
    const { topics } = await wire.call(OffsetFetch, 1, { groupId, topics: [{ name, partitions: [0] }] });
    wire.close();
    return topics[0]?.partitions[0]?.offset ?? -1;
  });
  return Math.max(...(await Promise.all(answers)));
}

/** A consumer with the default automatic commit, which has just been handed its first records. */
async function handedOver(client) {
  const { child, session, proxy, bootstrap } = await bareDriver(client);
  const { input: topic, group } = session.names;
  await child.call({ call: 'producer', config: bootstrap });
  await child.call({ call: 'send', topic, records: [{ value: '1' }, { value: '2' }, { value: '3' }] });
  const config = {
    ...bootstrap,
    'group.id': group,
    'auto.offset.reset': 'earliest',
    'auto.commit.interval.ms': '50',
  };
  await child.call({ call: 'consumer', config, topic, offsets: [] });
  let polled = { records: [] };
  while (polled.records.length === 0) polled = await child.call({ call: 'poll', ms: 100 });
  return { child, session, proxy, ...polled };
}

afterEach(() => vi.restoreAllMocks());

describeWith(DRIVER_NEEDS, 'what acklab says of', () => {
  describe.each(CHILD_CLIENTS)('%s', (client) => {
    test('with no settings it asks for acks=all and retries, and only Java is idempotent', async () => {
      configure(client, 'producerProperties', { only: {} });
      const { verdict, of } = await play({ client, faults: [LOST_ACK] });
      expect(of('request')[0].acks).toBe('all');
      expect(verdict.log.duplicated).toEqual(client === 'java' ? [] : [3]);
    });

    test('read_committed hides an aborted record, and is the default of librdkafka only', async () => {
      const written = {
        client,
        producer: transactional,
        consumer: {},
        faults: [{ kind: 'abort-transaction', message: 3 }],
      };
      expect((await play(written)).verdict.ledger.phantom).toEqual([]);
      configure(client, 'consumerProperties', { 'isolation.level': undefined });
      const { phantom } = (await play(written)).verdict.ledger;
      expect(phantom).toEqual(client === 'java' ? [1, 2, 3, 4, 5] : []);
    });

    test('a retry keeps its partition and its sequence number, also without a key and amid other sends', async () => {
      vi.spyOn(SeededPartitioner.prototype, 'next').mockReturnValue(undefined);
      const run = await play({
        client,
        topic: { partitions: 3 },
        producer: idempotent,
        application: { keys: 0, awaitEachSend: false, intervalMs: 30 },
        faults: [{ ...LOST_ACK, holdMs: 200 }],
      });
      const places = batchesOf(run, 3).map(({ partition, sequence }) => `${partition}:${sequence}`);
      expect([run.verdict.log, places]).toEqual([CLEAN_LOG, [places[0], places[0]]]);
    });

    test('a send to several brokers is retried on the one that did not answer', async () => {
      const run = await play({
        client,
        topic: { partitions: 3 },
        producer: { ...idempotent, 'linger.ms': 50 },
        application: { keys: 10, batchSize: 10 },
        faults: [{ kind: 'lose-request', message: 3 }],
      });
      expect(new Set(run.of('request').map(({ broker }) => broker)).size).toBe(3);
      expect([run.verdict.log, batchesOf(run, 3).length]).toEqual([CLEAN_LOG, 2]);
    });

    test('a second send() after an error is a new record', async () => {
      const { verdict } = await play({
        client,
        producer: { ...idempotent, retries: 1 },
        application: { onError: 'resend' },
        faults: [{ ...LOST_ACK, times: 2 }],
      });
      expect(verdict.log).toEqual({ ...CLEAN_LOG, duplicated: [3] });
    });

    test('with idempotence, later sends do not overtake a retry', async () => {
      const { verdict, of } = await play({
        client,
        producer: idempotent,
        ...OVERLAPPING_FROM_3,
        faults: [{ kind: 'reject', message: 4, error: 'NOT_ENOUGH_REPLICAS' }],
      });
      expect(verdict.log).toEqual(CLEAN_LOG);
      expect(of('delivered').map(({ error }) => error)).toContain('OUT_OF_ORDER_SEQUENCE_NUMBER');
    });

    test('it gives up at its deadline, which the diagnosis names and the cure moves', async () => {
      const view = await viewOf({
        client,
        producer: { ...idempotent, 'request.timeout.ms': 1000, 'delivery.timeout.ms': 1000 },
        application: { messages: 3 },
        faults: [{ kind: 'outage', message: 3, ms: 3000 }],
      });
      expect(diagnose(view, 3)).toMatchObject([{ anomaly: 'log.failed', cause: 'deadline-passed' }]);
      const { settings, scenario } = cureFor(view, 3);
      expect(settings).toContain('delivery.timeout.ms=120000');
      expect((await play(scenario)).verdict.log).toEqual(CLEAN_LOG);
    });

    test('a cure keeps to what the client takes', async () => {
      const view = await viewOf({
        client,
        producer: { 'max.in.flight.requests.per.connection': 9 },
        faults: [LOST_ACK],
      });
      const { settings, scenario } = cureFor(view, 3);
      expect(settings).toEqual(['enable.idempotence=true', 'max.in.flight.requests.per.connection=5']);
      expect((await play(scenario)).verdict.log).toEqual(CLEAN_LOG);
    });

    test('idempotence costs no request, and only Java leaves a partition to the broker to add', async () => {
      const { traffic } = await measureCost({
        client,
        cluster: embeddedCluster(),
        conditions: { ...DEFAULT_CONDITIONS, batchSize: 1 },
        modes: ['acks-all', 'idempotent', 'transaction-1'],
        signal: new AbortController().signal,
      });
      expect(traffic.map(({ requestsPerMessage }) => requestsPerMessage)).toEqual([
        1,
        1,
        client === 'java' ? 2 : 3,
      ]);
    });
  });

  describe('java', () => {
    const client = 'java';

    test.each([
      ['abort-transaction', false],
      ['crash-producer', true],
    ])('under protocol 2, the story of %s says who ended the transaction', async (kind, byCoordinator) => {
      const view = await viewOf({ client, producer: transactional, faults: [{ kind, message: 3 }] });
      const story = JSON.stringify(storyOf(view, 3, translatorFor('en')).steps);
      expect(story.includes('The coordinator ends it')).toBe(byCoordinator);
    });

    test('acks=1 alone switches its idempotence off', async () => {
      configure(client, 'producerProperties', { only: { acks: '1' } });
      expect((await play({ client, faults: [LOST_ACK] })).verdict.log.duplicated).toEqual([3]);
    });

    test('it raises its epoch when it aborts after a failed send', async () => {
      const run = await play({
        client,
        producer: { ...transactional, retries: 1 },
        application: { transactionSize: 1, messages: 4, onError: 'resend' },
        faults: [{ ...LOST_ACK, times: 2 }],
        network: { transactionProtocol: 1 },
      });
      const epochs = batchesOf(run, 3).map(({ epoch }) => epoch);
      expect([run.verdict.log, epochs.at(-1) > epochs[0]]).toEqual([CLEAN_LOG, true]);
    });

    test('one request in flight keeps the order without idempotence', async () => {
      const { verdict } = await play({
        client,
        producer: { 'max.in.flight.requests.per.connection': 1 },
        ...OVERLAPPING_FROM_3,
        faults: [{ kind: 'reject', message: 3, error: 'NOT_ENOUGH_REPLICAS' }],
      });
      expect(verdict.log).toEqual(CLEAN_LOG);
    });

    test('it repeats a commit beyond its retries, until max.block.ms has passed', async () => {
      configure(client, 'producerProperties', { 'max.block.ms': '3000' });
      const { of } = await play({
        client,
        producer: { ...transactional, retries: 1 },
        application: { messages: 1 },
        faults: [
          {
            kind: 'reject',
            request: 'end-txn',
            message: 1,
            error: 'COORDINATOR_LOAD_IN_PROGRESS',
            times: 1000,
          },
        ],
      });
      const [told] = of('told');
      expect(told).toMatchObject({ outcome: 'error', error: 'TimeoutException' });
      expect(of('request').filter(({ commit, t }) => commit && t < told.t).length).toBeGreaterThan(2);
    });

    test.each([{ call: 'poll', ms: 200 }, { call: 'close' }])(
      '$call commits all that the last poll gave',
      async (next) => {
        const { child, session, records } = await handedOver(client);
        expect([records.length, (await committedIn(session)) > 0]).toEqual([3, false]);
        await child.call(next);
        await vi.waitUntil(async () => (await committedIn(session)) === 3, 10_000);
      },
    );

    test('its consumer finds the new coordinator after a failover, and stays the same member', async () => {
      const { child, session, proxy, memberId } = await handedOver(client);
      const { group: key, input: topic } = session.names;
      const wire = new WireClient(await session.connect(1));
      const { nodeId } = await wire.call(FindCoordinator, 1, { key }).finally(() => wire.close());
      await session.control.kill(nodeId);
      await proxy.setBrokerDown(nodeId, true);
      await child.call({ call: 'commitOffsets', topic, offsets: [{ partition: 0, offset: 3 }] });
      expect(await child.call({ call: 'poll', ms: 0 })).toEqual({ records: [], memberId });
    });

    test('it refuses acks as a number', async () => {
      const { child, bootstrap } = await bareDriver(client);
      await expect(child.call({ call: 'producer', config: { ...bootstrap, acks: 1 } })).rejects.toThrow(
        'Expected value to be a string',
      );
    });
  });

  describe('librdkafka', () => {
    const client = 'librdkafka';

    test('its request.timeout.ms does not make it give up', async () => {
      configure(client, 'producerProperties', { 'socket.timeout.ms': undefined });
      const run = await play({
        client,
        producer: { 'request.timeout.ms': 100 },
        faults: [{ kind: 'delay-ack', message: 3, ms: 2500 }],
      });
      expect([run.verdict.log, batchesOf(run, 3).length]).toEqual([CLEAN_LOG, 1]);
    });

    test('its default partitioner sends keys elsewhere than Java', async () => {
      const written = { topic: { partitions: 3 }, application: { keys: 10 } };
      const places = ({ of }) => of('batch').map(({ partition }) => partition);
      configure(client, 'producerProperties', { partitioner: undefined });
      expect(places(await play({ ...written, client }))).not.toEqual(
        places(await play({ ...written, client: 'java' })),
      );
    });

    test('it commits a record that it has handed over, with no further poll', async () => {
      const { session, records } = await handedOver(client);
      await vi.waitUntil(async () => (await committedIn(session)) === records.length, 10_000);
    });

    test('it sends, and fails, when it starts with no broker left', async () => {
      const { verdict, of } = await play({
        client,
        topic: { 'min.insync.replicas': 1 },
        producer: { 'delivery.timeout.ms': 3000 },
        application: { messages: 1, onError: 'restart' },
        faults: [{ kind: 'crash-leader', message: 1, times: 3, when: 'before-ack' }],
      });
      expect(of('broker').filter(({ state }) => state === 'killed')).toHaveLength(3);
      expect(of('told').map(({ producer, error }) => [producer, error])).toEqual([
        [1, '_MSG_TIMED_OUT'],
        [2, '_MSG_TIMED_OUT'],
      ]);
      expect(verdict.log.writtenDespiteError).toEqual([1]);
    });

    test('it knows only the classic transaction protocol, in which a commit keeps the epoch', async () => {
      const epochs = async (client) => {
        const { of } = await play({ client, producer: transactional });
        return new Set(of('batch').map(({ epoch }) => epoch)).size;
      };
      expect([await epochs(client), await epochs('java')]).toEqual([1, 2]);
    });
  });
});
