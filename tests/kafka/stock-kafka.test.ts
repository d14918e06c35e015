import { expect, onTestFinished, test } from 'vitest';
import { chooseCluster } from '@/server/cli/cluster-options';
import { acklab, launchServer, scratchFile } from '../support/cli';
import { describeWith, KAFKA_NEEDS } from '../support/needs';
import { shipped } from '../support/shipped';
import { clientOfCommand } from '../support/web';
import { securedKafka } from './secured-kafka';
import { expectSameAsEmbedded } from './support';

/** Kafka's defaults, where acklab's own cluster is more obliging. */
const STOCK_SETTINGS = {
  'group.min.session.timeout.ms': '6000',
  'replica.fetch.backoff.ms': '1000',
  'replica.fetch.wait.max.ms': '500',
};

// It cannot share its Kafka: these settings are fixed at the start, and the test ends the cluster.
describeWith([...KAFKA_NEEDS, 'keytool'], "an external cluster with Kafka's default settings", () => {
  test('is judged rightly while it lives; when it dies its runs are unjudged, and a server goes on', async () => {
    const kafka = await securedKafka(STOCK_SETTINGS);
    onTestFinished(() => kafka.close());
    const cluster = await chooseCluster({ bootstrap: kafka.addresses.PLAIN[0] }, expect.fail);
    for (const name of ['retry-lose-ack', 'consumer-commit-after'])
      await expectSameAsEmbedded(shipped(name), cluster);
    await cluster.close();

    const flags = ['--bootstrap', kafka.addresses.PLAIN[0]];
    const scenario = {
      topic: { 'replication.factor': 2 },
      application: { messages: 10_000, intervalMs: 50 },
    };
    const { ask, post, browser } = await clientOfCommand(launchServer(flags));
    const command = acklab('run', scratchFile('slow.json', JSON.stringify(scenario)), ...flags);
    const posted = post(scenario);
    const written = async () => {
      const topics = (await kafka.admin.listTopics()).filter((name) => name.endsWith('-transfers'));
      const offsets = await Promise.all(topics.map((topic) => kafka.admin.fetchTopicOffsets(topic)));
      return offsets.filter(([{ high }]) => Number(high) > 0);
    };
    await expect.poll(written, { timeout: 60_000 }).toHaveLength(2);
    await kafka.local.close();

    const reason = /Kafka went away during the run: .*Cannot reach Kafka at/;
    const { status, stdout, stderr } = await command;
    expect([status, stdout, stderr]).toEqual([3, '', expect.stringMatching(reason)]);
    expect(stderr).toContain('could not delete the topic acklab-');
    expect(await posted).toMatchObject({
      status: 503,
      body: { error: { message: expect.stringMatching(reason) } },
    });
    expect((await ask('/api/health')).status).toBe(200);
    const onEmbedded = { scenario: {}, stream: false, cluster: 'embedded' };
    expect((await browser().emitWithAck('start', onEmbedded)).ok).toBe(true);
  });
});
