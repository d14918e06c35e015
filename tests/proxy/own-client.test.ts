import { connect } from 'node:net';
import { setImmediate as nextTick } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { OwnClient, untilStopped } from '@/server/participants/service/own-client';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { DescribeQuorum } from '@/server/wire/generated/describe-quorum';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { Produce } from '@/server/wire/generated/produce';
import { encodeRequest } from '@/server/wire/messages';
import { encodeBatch } from '@/server/wire/record-batch';
import { acklab, HEAP_CAP, launch, scratchFile } from '../support/cli';
import { kafkaAt, producerAt, rawAt, sending, trial, values } from '../support/own-client';
import { CLEAN_LOG, start } from '../support/run';

const EXAMPLE = [process.execPath, 'examples/kafkajs/producer.mjs'];
const produce = (records) =>
  encodeRequest(
    Produce,
    { version: 7, correlationId: 1, clientId: 'bad' },
    { acks: 1, topics: [{ name: 'a', partitions: [{ records }] }] },
  );

async function expectHangUp(port, bytes) {
  const socket = connect(port, '127.0.0.1').on('error', () => undefined);
  socket.resume().write(bytes);
  await new Promise((closed) => socket.on('close', closed));
  expect(socket.bytesRead).toBe(0);
}

describe("a client of the user's", () => {
  test('a run that loses its cluster ends at once, and does not begin to heal', async () => {
    const cluster = embeddedCluster();
    const client = (_port, stop) => cluster.close().then(() => untilStopped(stop));
    const ownClient = new OwnClient({ cluster: 'embedded', port: 0, topics: [], identity: {}, client });
    const { run, of } = start({}, { cluster, stream: true, ownClient });
    await expect(run.result).rejects.toThrow('The cluster was closed');
    await nextTick();
    expect(of('healing')).toEqual([]);
  });

  test('it is told the last answer passed to it, and an error if there was none', async () => {
    const faults = [
      { kind: 'reject', message: 1, error: 'MESSAGE_TOO_LARGE' },
      { kind: 'lose-ack', message: 2 },
      { kind: 'lose-request', message: 4 },
    ];
    const sends = [...values('x', 'y', 'z'), { ...values('w')[0], acks: 0 }];
    const { log } = await trial(sending(sends, { retry: { retries: 0 } }), { faults });
    expect(log).toEqual({ ...CLEAN_LOG, failed: [1], writtenDespiteError: [2], lost: [4] });
  });

  test('in a transaction the end counts, and one left open is aborted', async () => {
    const { log } = await trial(async (port) => {
      const producer = await producerAt(port, { transactionalId: 't' });
      for (const end of ['commit', 'abort', 'isActive']) {
        const transaction = await producer.transaction();
        await transaction.send({ topic: 'a', messages: [{ value: end }] });
        await transaction[end]();
      }
      await producer.disconnect();
    });
    expect(log).toEqual({ ...CLEAN_LOG, aborted: [2], failed: [3] });
  });

  test('it can create a topic by request, and meet stopped followers', async () => {
    const { log, own } = await trial(
      async (port) => {
        const admin = kafkaAt(port).admin();
        await admin.createTopics({ topics: [{ topic: 'a', numPartitions: 3 }] });
        await admin.disconnect();
        const sends = ['x', 'y'].map((value) => ({ messages: [{ value, partition: 1 }] }));
        await sending(sends, { retry: { retries: 0 } })(port);
      },
      { faults: [{ kind: 'stop-followers', message: 2 }] },
    );
    expect([log, own.traffic.topics.partitionNames.length]).toEqual([{ ...CLEAN_LOG, failed: [2] }, 3]);
  });

  test('a request that the embedded cluster does not serve ends that connection, with a pointer', async () => {
    const { notes } = await trial(async (port) => {
      await expect((await rawAt(port)).call(DescribeQuorum, 0, {})).rejects.toThrow();
    });
    expect(notes).toEqual([expect.stringContaining('--cluster local')]);
  });

  test('a version that Kafka has dropped is not blamed on the embedded cluster', async () => {
    const { notes } = await trial(async (port) => {
      const frame = encodeRequest(ListOffsets, { version: 1, correlationId: 1, clientId: null }, {});
      frame.writeInt16BE(0, 6);
      const socket = connect(port, '127.0.0.1');
      socket.write(frame);
      expect(await socket.toArray()).toEqual([]);
    });
    expect(notes).toEqual([expect.stringMatching(/begins at version 1 .* sent 0\. Set it to a later Kafka/)]);
  });

  test("on the operator's cluster it writes only to named topics, and deletes nothing", async () => {
    const { own, notes } = await trial(
      async (port) => {
        const admin = kafkaAt(port).admin();
        await admin.createTopics({ topics: [{ topic: 'a' }, { topic: 'b' }] });
        const producer = await producerAt(port);
        await producer.send({ topic: 'a', ...values('x')[0] });
        await expect(producer.send({ topic: 'b', ...values('x')[0] })).rejects.toMatchObject({ code: 29 });
        const raw = await rawAt(port);
        expect((await raw.call(DeleteTopics, 1, { names: ['b'] })).topics).toMatchObject([{ errorCode: 29 }]);
        await expect(admin.deleteGroups(['g'])).rejects.toThrow();
        expect(await admin.fetchTopicOffsets('b')).toMatchObject([{ high: '0' }]);
        raw.close();
        await Promise.all([admin.disconnect(), producer.disconnect()]);
      },
      {},
      { cluster: 'external', topics: ['a'] },
    );
    expect(own.traffic.numbers.count).toBe(1);
    expect(notes.join()).toMatch(/writes to "b".*API key 20.*API key 42/);
  });

  test('cut and malformed frames close that one connection and nothing else', async () => {
    const batch = encodeBatch({ timestamp: Date.now(), records: [{ value: Buffer.from('bad') }] });
    const sized = (frame, size = frame.length - 4) =>
      Buffer.concat([Buffer.from(new Int32Array([size]).buffer).reverse(), frame.subarray(4)]);
    const whole = produce(batch);
    const cuts = fc.sample(fc.integer({ min: 4, max: whole.length - 1 }), {
      seed: 11,
      numRuns: 40 * Number(process.env.ACKLAB_FUZZ ?? 1),
    });
    const frames = [sized(whole, -1), ...cuts.map((at) => sized(whole.subarray(0, at)))];

    const { log, own } = await trial(async (port) => {
      const producer = await producerAt(port, { retry: { retries: 0 } });
      await producer.send({ topic: 'a', ...values('before')[0] });
      for (const frame of frames) await expectHangUp(port, frame);
      await producer.send({ topic: 'a', ...values('after')[0] });
      await producer.disconnect();
    });
    expect([log, own.traffic.numbers.count]).toEqual([CLEAN_LOG, 2]);
  });
});

describe('acklab proxy', () => {
  const proxy = (...args) => acklab('proxy', '--port', '0', ...args);

  test('runs the command, keeps its output off the result, and exits by expect', async () => {
    const plain = await proxy('examples/lost-ack.yaml', '--json', '--', ...EXAMPLE);
    expect([plain.status, JSON.parse(plain.stdout).verdict.log.duplicated]).toEqual([1, [2]]);
    expect(plain.stderr).toContain('transfer 5: acknowledged');
    expect(plain.stdout).not.toContain('account-0');
    expect((await proxy('examples/lost-ack.yaml', '--', ...EXAMPLE, 'enable.idempotence=true')).status).toBe(
      0,
    );
  });

  test('shows payloads when asked, and says that a reused sequence number is the client’s defect', async () => {
    const overlapping = ['overlap', 'enable.idempotence=true', 'retry.backoff.ms=1500'];
    const { stdout } = await proxy(
      'examples/lost-ack.yaml',
      '--json',
      '--show-payloads',
      '--',
      ...EXAMPLE,
      ...overlapping,
    );
    const { payloads, warnings, verdict } = JSON.parse(stdout);
    expect([verdict.log.lost, payloads[3]]).toEqual([
      [3],
      { topic: 'transfers', key: 'account-0', value: '{"transfer":3}' },
    ]);
    expect(warnings).toContainEqual(
      expect.objectContaining({ code: 'client-sequence-reused', messages: [3] }),
    );
  });

  test('passes arguments as they are, with {bootstrap} replaced, and exits 3 if no record came', async () => {
    const echo = [process.execPath, '-e', 'console.log(process.argv.slice(1).join("|"))', '--'];
    const { status, stderr } = await proxy('--', ...echo, 'at={bootstrap}', '$HOME; echo "x"', '--json');
    expect(stderr).toMatch(/at=127\.0\.0\.1:\d+\|\$HOME; echo "x"\|--json/);
    expect([status, stderr]).toEqual([3, expect.stringContaining('No record passed')]);
  });

  test.skipIf(process.platform === 'win32')('without a command it judges on Ctrl-C', async () => {
    const running = launch(['proxy', '--port', '0', '--json']);
    const [, port] = await running.printed(/ready at 127\.0\.0\.1:(\d+)[\s\S]*Ctrl-C/);
    const producer = await producerAt(Number(port));
    await producer.send({ topic: 'a', messages: [{ value: 'x' }, { value: 'x' }] });
    running.child.kill('SIGINT');
    const { status, stdout } = await running.ended;
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { sent: 2, command: null, verdict: { log: CLEAN_LOG } },
    ]);
  });

  test('with 96 MB of heap it names the limits of a frame, and goes on', async () => {
    const header = encodeBatch({ timestamp: Date.now(), records: [{}] }).subarray(0, 61);
    const bomb = Buffer.concat([header, gzipSync(Buffer.alloc(65 * 1024 ** 2), { level: 1 })]);
    bomb.writeInt32BE(bomb.length - 12, 8);
    bomb.writeInt16BE(1, 21);
    const oversized = Buffer.alloc(4);
    oversized.writeInt32BE(16 * 1024 ** 2 + 1);

    const { printed } = launch(['proxy', '--port', '0'], HEAP_CAP);
    const port = Number((await printed(/ready at 127\.0\.0\.1:(\d+)/))[1]);
    const producer = await producerAt(port, { retry: { retries: 0 } });
    await producer.send({ topic: 'a', ...values('before')[0] });
    await expectHangUp(port, oversized);
    await expectHangUp(port, produce(bomb));
    await printed(/Closed a connection.*16 MB.*\n.*Closed a connection.*64 MB/);
    expect(await producer.send({ topic: 'a', ...values('after')[0] })).toMatchObject([{ baseOffset: '1' }]);
    await producer.disconnect();
  });

  test.each([
    [['--', 'no-such-program-here'], 'there is no such program'],
    [['--bootstrap', '127.0.0.1:1'], '--topic'],
    [['a.yaml', 'node'], 'Put -- before the command'],
    [['scenarios/idempotent-crash-producer.yaml'], '5: faults[0]: crash-producer needs a command'],
  ])('%j is bad input', async (args, cause) => {
    const { status, stderr } = await proxy(...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test('a fault may name any message, and one that never fires leaves expect unmet', async () => {
    const file = scratchFile('a.yaml', 'faults: [{ kind: lose-ack, message: 5000 }]\nexpect: { log: {} }');
    const { status, stdout } = await proxy(file, '--', ...EXAMPLE);
    expect([status, stdout]).toEqual([1, expect.stringContaining('never fired')]);
  });
});
