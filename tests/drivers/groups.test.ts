// What acklab says of the consumers of Java and librdkafka. The shipped scenarios and lessons show the rest.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { givenToConsumer } from '@/lib/core/clients/group';
import { CLIENTS } from '@/lib/core/clients/profile';
import { consumerProblems } from '@/lib/core/scenario/consumer-rules';
import { DEFAULT_CONSUMER } from '@/lib/core/scenario/defaults';
import { javaInstaller } from '@/server/clients/child/java';
import { librdkafkaInstaller } from '@/server/clients/child/librdkafka';
import { KafkaProxy } from '@/server/proxy/proxy';
import { JoinGroup } from '@/server/wire/generated/join-group';
import { decodeRequest } from '@/server/wire/messages';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { play } from '../support/run';
import { shipped } from '../support/shipped';
import { runShownCode, SHOWN_CONSUMERS } from '../support/shown-code';
import { bareDriver, CHILD_CLIENTS } from './support';

const seldom = (...values) => fc.constantFrom(undefined, undefined, undefined, ...values);
const settings = fc.record({
  'session.timeout.ms': seldom(1000, 6000, 400_000),
  'max.poll.interval.ms': seldom(1000, 6000),
  'group.protocol': seldom('classic', 'consumer'),
  'partition.assignment.strategy': seldom(
    'range',
    'sticky',
    'cooperative-sticky',
    'range,cooperative-sticky',
  ),
});

async function launchOf(client) {
  if (client === 'librdkafka') return { ...(await librdkafkaInstaller.install(console.warn)), args: [] };
  const { program, args } = await javaInstaller.install(console.warn);
  return { program, args: ['-XX:TieredStopAtLevel=1', ...args.slice(args.indexOf('-cp'), -1)] };
}

describeWith(DRIVER_NEEDS, 'the consumer of', () => {
  test('librdkafka is replaced once its late commit has fenced it', async ({ skip }) => {
    const timeouts = { 'session.timeout.ms': 2000, 'max.poll.interval.ms': 2000 };
    const { of, verdict } = await play({
      client: 'librdkafka',
      application: { messages: 3 },
      consumer: { members: 2, workers: 3, static: true, start: 'after-producer', ...timeouts },
      faults: [{ kind: 'pause-consumer', message: 2 }],
    });
    expect(verdict.ledger.duplicated).toContain(2);
    const isFenced = of('commit-ended').some(({ heard }) => heard === 'FENCED_INSTANCE_ID');
    skip(!isFenced, 'The commit has won its race against the join that fences it.');
    expect(of('consumer-gave-up').map(({ error }) => error)).toEqual(['_FATAL']);
  });

  describe.each(CHILD_CLIENTS)('%s', (client) => {
    const profile = CLIENTS[client];

    test('joins with the defaults of its profile', async () => {
      const { child, session } = await bareDriver(client);
      const joins = [];
      const screen = ({ header, frame }) => {
        if (header.apiKey === JoinGroup.key) joins.push(decodeRequest(JoinGroup, frame));
        return 'pass';
      };
      const proxy = await KafkaProxy.start(session.brokers, { connect: (id) => session.connect(id), screen });
      const config = { 'bootstrap.servers': `127.0.0.1:${proxy.ports[0]}`, 'group.id': 'defaults' };
      await child.call({ call: 'consumer', config, topic: session.names.input, offsets: [] });
      while (joins.length === 0) await child.call({ call: 'poll', ms: 50 });
      const [join] = joins;
      await proxy.close();
      expect(profile.consumer.defaults).toMatchObject({
        'session.timeout.ms': join.sessionTimeoutMs,
        'max.poll.interval.ms': join.rebalanceTimeoutMs,
        'partition.assignment.strategy': join.protocols.map(({ name }) => name).join(),
      });
    });

    test('refuses a scenario’s settings exactly if acklab does', async () => {
      const { child, session, bootstrap } = await bareDriver(client);
      const outcomes = new Set();
      for (const written of fc.sample(settings, { numRuns: 60, seed: 1, unbiased: true })) {
        const consumer = { ...DEFAULT_CONSUMER, ...written };
        const given = profile.consumerProperties({
          ...givenToConsumer(client, consumer),
          ...JSON.parse(JSON.stringify(written)),
        });
        const config = { ...bootstrap, 'group.id': 'refusals', ...given };
        const call = { call: 'consumer', config, topic: session.names.input, offsets: [] };
        const refusal = await child.call(call).catch(({ message }) => message);
        await child.call({ call: 'close' });
        const problems = consumerProblems({ client, consumer }).map(({ message }) => message);
        expect
          .soft(problems.length > 0, JSON.stringify({ written, refusal, problems }))
          .toBe(Boolean(refusal));
        outcomes.add(Boolean(refusal));
      }
      expect(outcomes.size).toBe(2);
    });

    test('as a static member restarts within its generation, and keeps its partitions', async () => {
      const { of } = await play({ ...shipped('consumer-deployment-static'), client });
      const [{ consumer: leaver }] = of('consumer-stopping');
      const shareOf = (consumer) => of('member-assigned').findLast((event) => event.consumer === consumer);
      const { generation, partitions } = shareOf(leaver);
      expect(shareOf(3)).toMatchObject({ generation, partitions });
    });

    test('keeps partitions through a cooperative rebalance, and none through an eager one', async () => {
      const keptIn = async (name) =>
        (await play({ ...shipped(name), client })).of('member-joining').flatMap(({ keeps }) => keeps);
      expect(await keptIn('consumer-deployment')).toEqual([]);
      expect(await keptIn('consumer-deployment-cooperative')).not.toEqual([]);
    });

    test('is fenced in a transaction by its generation, once it has lost its partition', async () => {
      const { of } = await play({ ...shipped('kafkajs-zombie-consumer'), client });
      const inTransactions = of('commit-sent').filter(({ api }) => api === 'txn-offset-commit');
      expect(inTransactions[0].generation).toBe(1);
      expect(of('commit-thrown')).toMatchObject([{ consumer: 1, message: 10 }]);
    });

    test.each(SHOWN_CONSUMERS)('runs as its code is shown for %j', async (consumer) => {
      await runShownCode({ client, consumer }, profile.name, await launchOf(client));
    });
  });
});
