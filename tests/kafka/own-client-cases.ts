import { once } from 'node:events';
import { connect } from 'node:net';
import { beforeAll, describe, expect, test } from 'vitest';
import { readRecording } from '@/lib/features/keep/recording';
import { commandOf } from '@/scripts/example-clients';
import { storyLines } from '@/server/cli/story-text';
import { recordingJson } from '@/server/cli/verdict-output';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { externalCluster } from '@/server/cluster/external/external-cluster';
import { WireClient } from '@/server/wire/client';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { Produce } from '@/server/wire/generated/produce';
import { encodeBatch } from '@/server/wire/record-batch';
import { testAddressesOn } from '../proxy/address-cases';
import { asAdmin, testTopicsOn } from '../proxy/topic-cases';
import { judgeProgram } from '../support/judge-program';
import { sending, trial, values } from '../support/own-client';
import { CLEAN_LOG } from '../support/run';

const lostAck = { kind: 'lose-ack', message: 2 };
const CLIENTS = ['Java', 'librdkafka', 'KafkaJS'];

async function wireAt(port) {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  return new WireClient(socket);
}

const produceTo = (client, name, value) =>
  client.call(Produce, 12, {
    acks: -1,
    timeoutMs: 10_000,
    topics: [
      {
        name,
        partitions: [
          { records: encodeBatch({ timestamp: Date.now(), records: [{ value: Buffer.from(value) }] }) },
        ],
      },
    ],
  });

export function testOwnClients(kafka) {
  const clusters = { embedded: embeddedCluster() };
  const examples = {};
  beforeAll(() => {
    for (const name of CLIENTS) examples[name] = commandOf(name, 'producer');
    clusters.local = kafka.local;
  });

  describe.each(['embedded', 'local'])('on the %s cluster', (kind) => {
    async function judge(faults, command, options) {
      const result = await judgeProgram(clusters[kind], { faults }, command, options);
      expect(result.faults.map(({ fired }) => fired)).toEqual(faults.map(() => 1));
      // A record that went past the proxy would be missing from this count.
      expect(result.scenario.application.messages).toBe(5);
      return result;
    }

    test.each(CLIENTS)('a lost ack makes %s duplicate without idempotence, and not with it', async (name) => {
      const logWith = async (idempotence) =>
        (await judge([lostAck], [...examples[name], `enable.idempotence=${idempotence}`])).verdict.log;
      expect(await logWith(false)).toEqual({ ...CLEAN_LOG, duplicated: [2] });
      expect(await logWith(true)).toEqual(CLEAN_LOG);
    });

    test.each([
      ['Java', {}],
      ['librdkafka', {}],
      ['KafkaJS', { lost: [3], duplicated: [2] }],
    ])('with overlapping idempotent sends %s gives %j', async (name, anomalies) => {
      const { verdict, output } = await judge(
        [lostAck],
        [...examples[name], 'overlap', 'enable.idempotence=true', 'retry.backoff.ms=1000'],
      );
      expect(output).toContain('transfer 3: acknowledged');
      expect(verdict.log).toMatchObject({ lost: [], duplicated: [], ...anomalies });
    });

    test('Java commits a transaction with offsets although acks are lost', async () => {
      const faults = [lostAck, { ...lostAck, request: 'end-txn' }];
      const { verdict, output, clientName } = await judge(faults, [
        ...examples.Java,
        'transactional.id=example',
      ]);
      expect([verdict.log, clientName]).toEqual([
        CLEAN_LOG,
        expect.stringMatching(/^apache-kafka-java 4\.3/),
      ]);
      expect(output).toContain('committed offset 3');
    });

    test.each(['gzip', 'snappy', 'lz4', 'zstd'])(
      'kcat with %s duplicates its batch without idempotence only',
      async (codec) => {
        const input = [1, 2, 3, 4, 5].map((n) => `${'transfer '.repeat(50)}${n}\n`).join('');
        const kcat = (idempotence) => [
          ...[
            'kcat',
            '-P',
            '-E',
            '-b',
            '{bootstrap}',
            '-t',
            `${codec}-${idempotence}`,
            '-z',
            codec,
            '-d',
            'msg',
          ],
          ...['-X', `enable.idempotence=${idempotence}`, '-X', 'linger.ms=200'],
        ];
        const plain = await judge([lostAck], kcat(false), { input });
        expect(plain.output).toMatch(new RegExp(`Produce MessageSet .*${codec}\\)`));
        expect(plain.verdict.log.duplicated).toContain(2);
        expect((await judge([lostAck], kcat(true), { input })).verdict.log).toEqual(CLEAN_LOG);
      },
    );

    test.each(CLIENTS)('%s stays behind the proxy when the leader moves', async (name) => {
      const crash = { kind: 'crash-leader', message: 2, when: 'before-ack' };
      const { verdict } = await judge([crash], [...examples[name], 'enable.idempotence=true']);
      expect(verdict.log).toEqual(CLEAN_LOG);
    });
  });

  testTopicsOn(() => clusters.local);

  test('deleted records count as stored, and a new partition is judged like the others', async () => {
    const topic = 'purged';
    const client = (port) =>
      asAdmin(port, async (admin) => {
        await sending([{ topic, acks: 1, ...values('x')[0] }])(port);
        await expect.poll(() => admin.fetchTopicOffsets(topic)).toMatchObject([{ high: '1' }]);
        await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '1' }] });
        await admin.createPartitions({ topicPartitions: [{ topic, count: 2 }] });
        await expect
          .poll(() => admin.fetchTopicOffsets(topic), { timeout: 30_000 })
          .toMatchObject({ length: 2 });
        await sending([{ topic, messages: [{ value: 'x', partition: 1 }] }])(port);
      });
    const { log, sent } = await trial(client, {}, { on: clusters.local });
    expect([log, sent]).toEqual([CLEAN_LOG, 2]);
  });

  test.each([
    [0, 'lose-request'],
    [1, 'crash-leader'],
  ])('of equal records with acks=%i, %s loses the second on Apache Kafka too', async (acks, kind) => {
    const sends = values('x', 'x', 'x').map((send) => ({ ...send, acks, topic: kind }));
    const patient = { retry: { retries: 20, maxRetryTime: 1000 } };
    const client = async (port, _stop, _own, events) => {
      await sending(sends.slice(0, 2))(port);
      const isOver = ({ type, leader }) => type === 'dropped' || (type === 'leadership' && leader > 1);
      await expect.poll(() => events.some(isOver), { timeout: 60_000 }).toBe(true);
      await sending(sends.slice(2), patient)(port);
    };
    const { log } = await trial(client, { faults: [{ kind, message: 2 }] }, { on: clusters.local });
    expect(log).toEqual({ ...CLEAN_LOG, lost: [2] });
  });

  testAddressesOn(() => clusters.local);

  test('on an external cluster it judges only what passed through it, and leaves the topic there', async () => {
    const { bootstrap } = clusters.local;
    const direct = await wireAt(bootstrap[0].port);
    const topics = [{ name: 'theirs', assignments: [{ partition: 0, replicas: [1, 2, 3] }] }];
    await direct.call(CreateTopics, 4, { topics, timeoutMs: 10_000 });
    const errorOf = async (value) =>
      (await produceTo(direct, 'theirs', value)).topics[0].partitions[0].errorCode;
    await expect.poll(() => errorOf('a'), { timeout: 30_000 }).toBe(0);

    const external = await externalCluster({ bootstrap, security: {}, warn: () => {} });
    let writing = true;
    const others = (async () => {
      while (writing) await errorOf('from someone else');
    })();
    const kcat = [
      'kcat',
      '-P',
      '-E',
      '-b',
      '{bootstrap}',
      '-t',
      'theirs',
      '-X',
      'batch.num.messages=1',
      '-X',
      'max.in.flight=1',
    ];
    const options = { topics: ['theirs'], input: 'a\nb\n' };
    const result = await judgeProgram(external, { faults: [lostAck] }, kcat, options).finally(() => {
      writing = false;
    });
    await others;
    await external.close();
    expect([result.verdict.log, await errorOf('later')]).toEqual([{ ...CLEAN_LOG, duplicated: [2] }, 0]);

    // The topic is no longer empty, and a story names its real offsets.
    const end = (await produceTo(direct, 'theirs', 'last')).topics[0].partitions[0].baseOffset + 1;
    const again = await externalCluster({ bootstrap, security: {}, warn: () => {} });
    const client = sending(values('x', 'y').map((send) => ({ ...send, topic: 'theirs' })));
    const {
      own: _,
      events,
      ...judged
    } = await trial(client, { faults: [lostAck] }, { on: again, topics: ['theirs'] });
    await again.close();
    const story = storyLines(
      judged,
      readRecording(Buffer.from(recordingJson(judged, events))).timeline.events,
    );
    expect(story[0]).toBe(`Story of message 2 (theirs-0, offsets ${end + 1}, ${end + 2}):`);
    expect(story.find((line) => line.includes('stored again'))).toContain(`offset ${end + 2}]`);
    direct.close();
  });
}
