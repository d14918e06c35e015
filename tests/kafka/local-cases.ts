import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { mismatches } from '@/lib/core/judge/expectation';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { parseScenario } from '@/lib/core/scenario/parse';
import { cureFor } from '@/lib/explain/cure/cure';
import { diagnose } from '@/lib/explain/diagnosis/diagnose';
import { storyOf } from '@/lib/explain/story/story';
import { translatorFor } from '@/lib/i18n';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import type { LocalCluster } from '@/server/cluster/local/local-cluster';
import { Brokers } from '@/server/cluster/remote/brokers';
import { dial } from '@/server/cluster/remote/dial';
import { partitionsIn } from '@/server/cluster/remote/log-ends';
import { KafkaProxy } from '@/server/proxy/proxy';
import { runScenario } from '@/server/run/run';
import { WireClient } from '@/server/wire/client';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { missingSteps } from '../support/explaining';
import { expectBorneOut, stepsOn } from '../support/lessons';
import { shareOf } from '../support/share';
import { DEFECT_EXAMPLES, SHIPPED, shippedOn } from '../support/shipped';
import { viewOf } from '../support/view';
import { runCampaign } from './conformance/campaign';
import { expectSameAsEmbedded, sessionRequest } from './support';
import { expectCounterexamplesToHold, expectEveryGuaranteeTimed } from './what-if';

export function testLocalCluster(kafka) {
  let cluster: LocalCluster;
  const runs = {};
  beforeAll(() => {
    cluster = kafka.local;
  });

  async function open(changes) {
    const session = await cluster.open(sessionRequest(changes));
    onTestFinished(() => session.close());
    return session;
  }

  async function run(file) {
    runs[file] ??= expectSameAsEmbedded(SHIPPED.find((shipped) => shipped.file === file).scenario, cluster);
    return runs[file];
  }

  test('bears out what the search finds on the embedded cluster', () => expectCounterexamplesToHold(cluster));

  test.each(
    ['java', 'librdkafka'].flatMap((client) =>
      shippedOn(client)
        .filter(
          ({ file }) =>
            /^(retry-lose-ack|kafkajs-retries-run-out|consumer-output-transaction|kafkajs-zombie-consumer)\./.test(
              file,
            ) ||
            (client === 'java' && !SHIPPED.some((own) => own.file === file)),
        )
        .map((shipped) => ({ client, ...shipped })),
    ),
  )('tells the same story of $file on $client', ({ scenario }) => expectSameAsEmbedded(scenario, cluster));

  test.each(stepsOn('java').filter(({ name }) => name.startsWith('late-commit')))(
    'bears out the lesson $name',
    ({ step }) => expectBorneOut(step, cluster),
  );

  test('times every guarantee', () => expectEveryGuaranteeTimed(cluster));

  test('serves the same versions as the embedded cluster, of each API that that one has', async () => {
    const servedBy = async (session) => {
      const client = new WireClient(await session.connect(1));
      return (await client.call(ApiVersions, 0, {}).finally(() => client.close())).apiKeys;
    };
    const embedded = await embeddedCluster().open(sessionRequest());
    onTestFinished(() => embedded.close());
    expect(await servedBy(await open())).toEqual(expect.arrayContaining(await servedBy(embedded)));
  });

  test('answers random programs of raw requests as the embedded cluster does', async () => {
    const findings = await runCampaign({ embedded: embeddedCluster(), kafka: cluster, seed: 1, count: 100 });
    expect(findings.differences.join('\n\n')).toBe('');
    expect(Object.keys(findings.answers)).toEqual(
      expect.arrayContaining([
        'APPENDED',
        'DEDUPLICATED',
        'OUT_OF_ORDER_SEQUENCE_NUMBER',
        'INVALID_PRODUCER_EPOCH',
        'INVALID_TXN_STATE',
        'CONCURRENT_TRANSACTIONS',
        'BUMPED',
        'PRODUCER_FENCED',
        'MOVED',
        'FENCED_LEADER_EPOCH',
        'REBALANCE_IN_PROGRESS',
        'ILLEGAL_GENERATION',
        'FENCED_INSTANCE_ID',
        'FENCED_MEMBER_EPOCH',
        'STALE_MEMBER_EPOCH',
        'EXPIRED',
        'INVALID_CONFIG',
      ]),
    );
  });

  test.each(shareOf(SHIPPED))('gives $file the verdict that the embedded cluster gives', ({ file }) =>
    run(file),
  );

  test.each(DEFECT_EXAMPLES.filter(({ scenario }) => scenario.expect.log && scenario.client === 'kafkajs'))(
    'confirms $code',
    async ({ code, scenario }) => {
      const { warnings } = await expectSameAsEmbedded(scenario, cluster);
      expect(warnings.map((warning) => warning.code)).toContain(code);
    },
  );

  test('confirms kafkajs-wrong-broker, which is a race', async () => {
    const { code, scenario } = DEFECT_EXAMPLES.find((example) => example.code === 'kafkajs-wrong-broker');
    const seen = [];
    for (let run = 0; run < 30 && !seen.includes(code); run++)
      seen.push(...(await runScenario(scenario, { cluster })).warnings.map((warning) => warning.code));
    expect(seen).toContain(code);
  });

  // How often its faults fire depends on the clock, so it is not compared with the embedded cluster.
  test('confirms librdkafka-epoch-changed', async () => {
    const { code, scenario } = DEFECT_EXAMPLES.find((example) => example.code.startsWith('librdkafka-epoch'));
    const view = await viewOf(scenario, cluster);
    expect(mismatches(view.judge.result())).toEqual([]);
    expect(diagnose(view, 2)[0]).toMatchObject({ anomaly: 'log.duplicated', cause: code });
    const t = translatorFor('en');
    expect(storyOf(view, 2, t).steps.map(({ text }) => text)).toContain(t('story.identity.epoch'));
  });

  test('confirms librdkafka-close-skips-records, which is a race, and its cure', async () => {
    const { code, scenario } = DEFECT_EXAMPLES.find((example) => example.code.startsWith('librdkafka-close'));
    let view = await viewOf(scenario, cluster);
    for (let run = 1; run < 40 && view.affectedMessages().length === 0; run++)
      view = await viewOf(scenario, cluster);
    expect(diagnose(view, 2)).toMatchObject([{ anomaly: 'ledger.lost', cause: code }]);
    expect(missingSteps(view, 2, code)).toEqual([]);
    expect((await viewOf(cureFor(view, 2).scenario, cluster)).affectedMessages()).toEqual([]);
  });

  // acklab's own application rarely hits this race on the real clock, so this one is plain KafkaJS.
  test('confirms kafkajs-sends-swapped', async () => {
    const session = await open({ topic: { ...DEFAULT_SCENARIO.topic, partitions: 3 } });
    const proxy = await KafkaProxy.start(session.brokers, { connect: (broker) => session.connect(broker) });
    onTestFinished(() => proxy.close());
    const brokers = [`127.0.0.1:${proxy.ports[0]}`];
    const client = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING });
    const producer = client.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
    onTestFinished(() => producer.disconnect());
    const sendTo = (...partitions) =>
      producer.send({
        topic: session.names.input,
        messages: partitions.map((partition) => ({ partition, value: '' })),
      });
    await producer.connect();
    await sendTo();
    const [, ...later] = await Promise.all([sendTo(0, 1, 2), sendTo(0), sendTo(1), sendTo(2)]);
    expect(later.flat().map(({ baseOffset }) => baseOffset)).toContain('0');
  });

  test('names its version in a result', async () => {
    expect((await run('no-fault.yaml')).environment.kafka).toMatch(/^4\.\d+\.\d+/);
  });

  describe('its watcher', () => {
    test('sees the acknowledged record that only the leader had, and sees it cut off', async () => {
      const { of } = await run('leader-acks1.yaml');
      const ends = (broker) => of('replica').filter((event) => event.broker === broker);
      const cut = ends(1).findIndex((event) => event.cut);
      expect(ends(1).slice(cut - 1, cut + 1)).toMatchObject([{ end: 4 }, { end: 3, cut: true }]);
      expect([2, 3].flatMap(ends).filter((event) => event.cut)).toEqual([]);
      expect([1, 2, 3].map((broker) => ends(broker).at(-1).end)).toEqual([9, 9, 9]);
      expect(of('broker')).toMatchObject([
        { broker: 1, state: 'killed' },
        { broker: 1, state: 'running' },
      ]);
      expect(of('leadership').at(-1)).toMatchObject({ leader: 2, isr: [1, 2, 3] });
    });

    test('takes back what it had reported when an unclean leader lacks it', async () => {
      const { of } = await run('followers-unclean-election.yaml');
      expect(of('truncated')).toMatchObject([{ offset: 3 }]);
      expect(
        of('batch')
          .map(({ offset, messages }) => `${offset}:${messages}`)
          .join(' '),
      ).toBe('0:1 1:2 2:3 3:4 4:5 5:6 3:7 4:8 5:9 6:10');
    });

    test("reports the group's committed offset", async () => {
      const { of } = await run('consumer-commit-after.yaml');
      expect(of('group-offset').at(-1)).toMatchObject({ partition: 0, offset: 10 });
    });
  });

  test('acks=all waits for a slow in-sync follower, though min.insync.replicas is met', async () => {
    const faults = [{ kind: 'stall-replication', message: 4, ms: 1000, followers: 1 }];
    const { of } = await expectSameAsEmbedded(parseScenario({ faults, expect: { log: {} } }), cluster);
    const [held, released] = of('replication-held');
    const [{ request }] = of('fault-fired');
    expect([held.followers, released.followers]).toEqual([[2], []]);
    expect(of('replica').find(({ broker, end }) => broker === 3 && end === 4).t).toBeLessThan(released.t);
    expect(of('answered').find((answer) => answer.request === request).t).toBeGreaterThanOrEqual(released.t);
  });

  test("a transaction survives the death of a leader that is also the transaction's coordinator", async () => {
    const scenario = parseScenario({
      topic: { partitions: 3 },
      producer: { 'transactional.id': 'transfers', retries: 30 },
      application: { keys: 3 },
      faults: [{ kind: 'crash-leader', message: 3, when: 'before-ack' }],
      expect: { log: {} },
    });
    const { of } = await expectSameAsEmbedded(scenario, cluster);
    expect(of('broker')[0]).toMatchObject({ broker: 2, state: 'killed' });
  });

  test('is whole again after a run that is cancelled while brokers are down', async () => {
    const cancel = new AbortController();
    const scenario = parseScenario({ faults: [{ kind: 'stop-followers', message: 2 }] });
    const onEvent = (event) => event.type === 'broker' && cancel.abort(new Error('cancelled'));
    await expect(runScenario(scenario, { cluster, onEvent, signal: cancel.signal })).rejects.toThrow(
      'cancelled',
    );

    const session = await open({ topic: { ...DEFAULT_SCENARIO.topic, partitions: 4 } });
    const link = new Brokers({ seeds: cluster.bootstrap, dial });
    onTestFinished(() => link.close());
    const placement = async (topic) =>
      partitionsIn(await link.metadata([topic])).map(({ leader, isr }) => `${leader} of ${isr.toSorted()}`);
    expect(await placement(session.names.input)).toEqual([
      '1 of 1,2,3',
      '2 of 1,2,3',
      '3 of 1,2,3',
      '1 of 1,2,3',
    ]);
    expect(await placement('__transaction_state')).toEqual(['2 of 1,2,3']);
    expect(await placement('__consumer_offsets')).toEqual(['3 of 1,2,3']);
  });

  test('leaves a run unjudged if a broker dies unasked, and has it back for the next', async () => {
    const [, folder] = kafka.said.join('\n').match(/three brokers in (.*)/);
    const kill = () => process.kill(Number(readFileSync(join(folder, 'node-2.pid'), 'utf8')), 'SIGKILL');
    const scenario = parseScenario({ application: { intervalMs: 60_000 } });
    const onEvent = ({ type }) => type === 'told' && kill();
    await expect(runScenario(scenario, { cluster, onEvent })).rejects.toMatchObject({
      name: 'NotJudgedError',
      message: expect.stringContaining('Broker 2 of the local cluster has ended'),
    });
    await expectSameAsEmbedded(DEFAULT_SCENARIO, cluster);
  });

  test('gives a run with broker faults the cluster to itself', async () => {
    const order = [];
    const first = await open();
    const alone = open({ brokerFaults: true }).then((session) => order.push('alone') && session);
    const last = open().then(() => order.push('last'));
    first.watch(() => 0, vi.fn());
    await first.settle();
    order.push('first closes');
    await first.close();
    const session = await alone;
    expect([first.control, session.control === null]).toEqual([null, false]);
    order.push('alone closes');
    await session.close();
    await last;
    expect(order).toEqual(['first closes', 'alone', 'alone closes', 'last']);
  });
}
