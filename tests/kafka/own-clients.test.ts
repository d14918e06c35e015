import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildExamples, judgeProgram } from '@/scripts/example-clients';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { externalCluster } from '@/server/cluster/external/external-cluster';
import { localCluster } from '@/server/cluster/local/local-cluster';
import { Workspace } from '@/server/cluster/local/workspace';
import { CreateTopics } from '@/server/wire/apis/create-topics';
import { Metadata } from '@/server/wire/apis/metadata';
import { Produce } from '@/server/wire/apis/produce';
import { WireClient } from '@/server/wire/client';
import { encodeBatch } from '@/server/wire/record-batch';
import { CLEAN_LOG } from '../support/run';
import { describeWith, KAFKA_NEEDS } from './support';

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

describeWith([...KAFKA_NEEDS, 'javac', 'cc', 'kcat'], 'real clients behind the proxy', () => {
  const clusters = { embedded: embeddedCluster() };
  let workspace: Workspace;
  let examples: Awaited<ReturnType<typeof buildExamples>>;
  beforeAll(async () => {
    workspace = new Workspace();
    examples = await buildExamples(workspace);
    clusters.local = await localCluster({ progress: () => {} });
  });
  afterAll(async () => {
    await clusters.local?.close();
    await workspace?.close();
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
        (await judge([lostAck], [...examples[name], 'await', `enable.idempotence=${idempotence}`])).verdict
          .log;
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
        [...examples[name], 'enable.idempotence=true', 'retry.backoff.ms=1000'],
      );
      expect(output).toContain('transfer 3: acknowledged');
      expect(verdict.log).toMatchObject({ lost: [], duplicated: [], ...anomalies });
    });

    test('Java commits a transaction with offsets although acks are lost', async () => {
      const faults = [lostAck, { ...lostAck, request: 'end-txn' }];
      const { verdict, output, clientName } = await judge(faults, [
        ...examples.Java,
        'await',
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
      const { verdict } = await judge([crash], [...examples[name], 'await', 'enable.idempotence=true']);
      expect(verdict.log).toEqual(CLEAN_LOG);
    });
  });

  test("the leader's address in a follower's refusal does not get through", async () => {
    const refusals = {};
    const client = async (port) => {
      const entrance = await wireAt(port);
      const { brokers } = await entrance.call(Metadata, 12, { topics: [{ name: 'moved' }] });
      const ports = {
        proxied: brokers.find(({ nodeId }) => nodeId === 2).port,
        direct: clusters.local.bootstrap[1].port,
      };
      for (const [way, followerPort] of Object.entries(ports)) {
        const follower = await wireAt(followerPort);
        refusals[way] = await produceTo(follower, 'moved', 'x');
        follower.close();
      }
      entrance.close();
    };
    await judgeProgram(clusters.local, {}, [], { client });
    for (const { topics } of Object.values(refusals)) expect(topics[0].partitions[0].errorCode).toBe(6);
    expect([Boolean(refusals.direct.tags), Boolean(refusals.proxied.tags)]).toEqual([true, false]);
  });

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
    const { verdict } = await judgeProgram(external, { faults: [lostAck] }, kcat, options).finally(() => {
      writing = false;
    });
    await others;
    await external.close();
    expect([verdict.log, await errorOf('later')]).toEqual([{ ...CLEAN_LOG, duplicated: [2] }, 0]);
    direct.close();
  });
});
