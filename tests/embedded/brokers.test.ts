import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ClusterError } from '@/server/cluster/cluster';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { systemClock } from '@/server/runtime/clock';
import { ConnectionClosedError, WireClient } from '@/server/wire/client';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { Fetch } from '@/server/wire/generated/fetch';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { Metadata } from '@/server/wire/generated/metadata';
import { Produce } from '@/server/wire/generated/produce';
import { decodeResponse, encodeRequest } from '@/server/wire/messages';
import { encodeBatch, encodeMarker } from '@/server/wire/record-batch';
import { API_VERSIONS, damaged, madeUp, REAL_BATCHES, seeded } from '../wire/samples';
import { openRig, outcome, sessionRequest } from './rig';

const headerOf = (version) => ({ version, correlationId: 1, clientId: null });
const topicOf = async (k, name, rest) =>
  (await k.call(1, Metadata, 8, { topics: [{ name }], ...rest })).topics[0];

describe('a session', () => {
  test('has broker (p mod 3) + 1 lead partition p', async () => {
    const k = await openRig({ partitions: 4, 'replication.factor': 2 });
    expect(k.events.map(({ leader, replicas }) => `${leader}: ${replicas}`)).toEqual([
      '1: 1,2',
      '2: 2,3',
      '3: 3,1',
      '1: 1,2',
    ]);
  });

  test('cannot have more than three replicas', async () => {
    const opening = embeddedCluster().open(sessionRequest({ 'replication.factor': 4 }));
    await expect(opening).rejects.toEqual(
      new ClusterError('replication.factor is 4, but the embedded cluster has only 3 brokers.'),
    );
  });

  test('gives no connection to a broker that is down', async () => {
    const k = await openRig();
    await k.control.kill(2);
    await expect(k.session.connect(2)).rejects.toThrow('Broker 2 is down.');
  });

  test('rejects its waits when closed, and leaves no timer or socket', async () => {
    const sockets = () => process.getActiveResourcesInfo().filter((kind) => kind.startsWith('TCP'));
    const k = await openRig();
    await k.add(await k.init('tx'));
    k.control.holdReplication(1, [2]);
    await k.control.kill(3);
    const write = k.send(1);
    await k.appended(1);
    const waits = Promise.allSettled([
      write,
      k.session.settle(),
      k.control.awaitElection(),
      k.control.start(3),
    ]);
    expect([k.clock.timers.size > 0, sockets().length > 0]).toEqual([true, true]);
    await k.session.close();
    expect((await waits).map(({ status }) => status)).toEqual(Array(4).fill('rejected'));
    expect(k.clock.timers.size).toBe(0);
    await expect.poll(sockets).toEqual([]);
  });
});

describe('a connection', () => {
  test('serves nothing behind a request that waits', async () => {
    const k = await openRig();
    const client = new WireClient(await k.session.connect(1));
    const release = k.control.holdReplication(1, [2]);
    const answers = [-1, 1].map((acks) => client.call(Produce, 7, k.produceRequest({}, 0, { acks })));
    await k.appended(1);
    expect(await k.send('other', { acks: 1 })).toBe('@1');
    release();
    expect((await Promise.all(answers)).map(({ topics }) => topics[0].partitions[0].baseOffset)).toEqual([
      0, 2,
    ]);
  });

  test('serves all that a client sent before it left, one byte at a time', async () => {
    const k = await openRig();
    const socket = await k.session.connect(1);
    const frames = [1, 2].map((value) =>
      encodeRequest(Produce, headerOf(9), k.produceRequest({}, 0, { acks: 0, value })),
    );
    for (const byte of Buffer.concat(frames)) {
      socket.write(Buffer.of(byte));
      await new Promise(setImmediate);
    }
    expect(await socket.end().toArray()).toEqual([]);
    expect(await k.read()).toEqual(['1', '2']);
  });

  test('is closed by an error with acks=0', async () => {
    const k = await openRig();
    await expect(k.send(1, { acks: 0, to: 2 })).rejects.toThrow(ConnectionClosedError);
  });

  test('is closed by a version that is not served', async () => {
    const k = await openRig();
    const last = Produce.versions[1];
    const frame = encodeRequest(Produce, headerOf(last), k.produceRequest({}, 0));
    frame.writeInt16BE(last + 1, 6);
    const socket = await k.session.connect(1);
    socket.write(frame);
    expect(await socket.toArray()).toEqual([]);
    expect(await k.read()).toEqual([]);
  });

  test('gets UNSUPPORTED_VERSION in version 0 for an ApiVersions that is too new', async () => {
    const socket = await (await openRig()).session.connect(1);
    const frame = encodeRequest(ApiVersions, headerOf(4), {});
    frame.writeInt16BE(5, 6);
    const [answer] = await once(socket.end(frame), 'data');
    expect(decodeResponse(ApiVersions, 0, answer)).toMatchObject({
      errorCode: 35,
      apiKeys: [{ apiKey: 18, maxVersion: 4 }],
    });
  });

  test('is all that a made-up or damaged request can end', async () => {
    const impatient = { ...systemClock, after: (_, action) => systemClock.after(0, action) };
    const k = await openRig({}, { clock: impatient });
    const sound = fc
      .constantFrom(...API_VERSIONS)
      .chain(({ api, version }) =>
        madeUp(api.request, api, version).map((body) => encodeRequest(api, headerOf(version), body)),
      );
    const writes = REAL_BATCHES.map(({ batch }) =>
      encodeRequest(Produce, headerOf(7), k.produceRequest({}, 0, { records: batch })),
    );
    const frames = fc.oneof(sound, sound.chain(damaged), fc.constantFrom(...writes).chain(damaged));
    const bystander = new WireClient(await k.session.connect(1));
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(1, 2, 3), frames, async (broker, frame) => {
        const socket = await k.session.connect(broker);
        await new Promise((closed) =>
          socket
            .on('error', () => {})
            .on('close', closed)
            .end(frame)
            .resume(),
        );
        await k.session.heal();
      }),
      seeded(400),
    );
    expect(
      (await bystander.call(Produce, 7, k.produceRequest({}, 0))).topics[0].partitions[0].errorCode,
    ).toBe(0);
  });
});

describe('Produce', () => {
  const batch = (rest) => encodeBatch({ timestamp: 1, records: [{ value: Buffer.from('x') }], ...rest });

  test.each([
    ['UNKNOWN_TOPIC_OR_PARTITION', { partition: 1, to: 1 }],
    ['CORRUPT_MESSAGE', { records: batch().fill(9, 67, 68) }],
    ['INVALID_RECORD', { records: Buffer.concat([batch(), batch()]) }],
    ['INVALID_RECORD', { records: batch({ records: [] }) }],
    ['INVALID_RECORD', { records: batch({ producerId: 1, producerEpoch: 0 }) }],
    ['INVALID_RECORD', { records: batch({ control: true }) }],
    ['INVALID_TIMESTAMP', { timestamp: Date.now() + 2 * 3_600_000 }],
    [
      'TRANSACTIONAL_ID_AUTHORIZATION_FAILED',
      { records: encodeMarker({ producerId: 1, producerEpoch: 0, coordinatorEpoch: 0 }, 1) },
    ],
  ])('answers %s and stores nothing, case %#', async (error, how) => {
    const k = await openRig();
    expect([await k.send('x', how), await k.read()]).toEqual([error, []]);
  });

  test('lets sequence 0 follow the largest one', async () => {
    const k = await openRig();
    const producer = await k.init();
    expect([await k.produce(producer, 2 ** 31 - 2, { count: 3 }), await k.produce(producer, 1)]).toEqual([
      '@0',
      '@3',
    ]);
  });
});

describe('Fetch', () => {
  test('waits for data, but no longer than it is told to', async () => {
    const k = await openRig();
    const reads = [1, 10_000].map((minBytes) => k.read({ minBytes, maxWaitMs: 500 }));
    await expect.poll(() => k.clock.timers.size).toBe(2);
    await k.send(1);
    expect(await reads[0]).toEqual(['1']);
    await k.send(2);
    await k.clock.advance(500);
    expect(await reads[1]).toEqual(['1', '2']);
  });

  test('returns whole batches, and the first one whatever its size', async () => {
    const k = await openRig();
    await k.send(1, { count: 2 });
    await k.send(2);
    expect(await k.read({ fetchOffset: 1, maxBytes: 1 })).toEqual(['1', '1']);
    expect(await k.read({ fetchOffset: 2 })).toEqual(['2']);
  });

  test('refuses an offset past the end, an old client at a follower, and an unknown leader epoch', async () => {
    const k = await openRig();
    expect(outcome((await k.fetch({ fetchOffset: 1 })).errorCode)).toBe('OFFSET_OUT_OF_RANGE');
    expect(outcome((await k.fetch({ from: 2, version: 10 })).errorCode)).toBe('NOT_LEADER_OR_FOLLOWER');
    const { topics } = await k.call(1, Fetch, 11, {
      topics: [{ name: k.topic, partitions: [{ currentLeaderEpoch: 1 }] }],
    });
    expect(outcome(topics[0].partitions[0].errorCode)).toBe('UNKNOWN_LEADER_EPOCH');
  });
});

test('ListOffsets finds both ends and a time', async () => {
  const k = await openRig();
  for (const timestamp of [100, 200]) await k.send('x', { timestamp });
  const offsetAt = async (timestamp) =>
    (await k.call(1, ListOffsets, 2, { topics: [{ name: k.topic, partitions: [{ timestamp }] }] })).topics[0]
      .partitions[0].offset;
  expect(await Promise.all([-2, -1, 150, 201].map(offsetAt))).toEqual([0, 2, 1, -1]);
});

describe('topics', () => {
  const create = async (k, topic) =>
    outcome((await k.call(1, CreateTopics, 3, { topics: [{ name: 'new', ...topic }] })).topics[0].errorCode);

  test('are created and deleted on request', async () => {
    const k = await openRig();
    const assignments = [{ partition: 0, replicas: [3, 1] }];
    expect([await create(k, { assignments }), await create(k)]).toEqual(['ok', 'TOPIC_ALREADY_EXISTS']);
    expect((await topicOf(k, 'new')).partitions).toMatchObject([{ leader: 3, isr: [3, 1] }]);
    await k.call(2, DeleteTopics, 1, { names: ['new'] });
    expect(outcome((await topicOf(k, 'new')).errorCode)).toBe('UNKNOWN_TOPIC_OR_PARTITION');
  });

  test.each([
    ['INVALID_TOPIC_EXCEPTION', { name: 'no spaces' }],
    ['INVALID_PARTITIONS', { partitionCount: 0 }],
    ['INVALID_REPLICATION_FACTOR', { replicationFactor: 4 }],
    ['INVALID_REPLICA_ASSIGNMENT', { assignments: [{ partition: 0, replicas: [1, 1] }] }],
    ['INVALID_CONFIG', { configs: [{ name: 'message.timestamp.type', value: 'Lunchtime' }] }],
  ])('are refused with %s', async (error, topic) => {
    expect(await create(await openRig(), topic)).toBe(error);
  });

  test('are created on adoption if that is asked for, and numbered after those before', async () => {
    const k = await openRig();
    expect(await k.session.adopt('new', {}, false)).toEqual([]);
    expect(await k.session.adopt('new', {}, true)).toEqual([{ partition: 0, number: 1, firstOffset: 0 }]);
    expect((await topicOf(k, 'new')).partitions).toMatchObject([{ leader: 1, replicas: [1, 2, 3] }]);
  });
});
