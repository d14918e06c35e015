import kafkajs from 'kafkajs';
import { beforeAll, expect, test } from 'vitest';
import { BOOKED, faults, judged, launchOn, tried, worker } from '../support/service';
import { sessionRequest } from './support';

export function testServices(kafka) {
  // Opening a run brings back any broker that another test has left down.
  beforeAll(async () => (await kafka.local.open(sessionRequest({ brokerFaults: true }))).close());

  const naming = (name) => [
    ...['--bootstrap', kafka.addresses.PLAIN[0], '--idle', '300ms'],
    ...['--input', name, '--group', name],
  ];
  const groupIds = async () => (await kafka.admin.listGroups()).groups.map(({ groupId }) => groupId);

  async function refusalOf(...args) {
    const { status, stdout } = await launchOn('proxy', '--json', BOOKED, ...args).ended;
    expect(status).toBe(3);
    return JSON.parse(stdout).error.message;
  }

  async function topicWithRecord(topic) {
    await kafka.admin.createTopics({ topics: [{ topic }] });
    const producer = new kafkajs.Kafka({ brokers: kafka.addresses.PLAIN, logLevel: 0 }).producer();
    await producer.connect();
    await producer.send({ topic, messages: [{ value: '{"id":1}' }] }).finally(() => producer.disconnect());
  }

  test('a trial finds a commit before the work, run after run under the same names, and leaves no topic', async () => {
    const service = worker('commit=before input=tried group=tried');
    const trial = await tried(naming('tried'), BOOKED, '--plans', '1', service);
    expect(trial, trial.stderr).toMatchObject({
      status: 1,
      cluster: 'external',
      counterexamples: [{ anomaly: 'lost', repeatable: true }],
    });
    expect(await kafka.admin.listTopics()).not.toContain('tried');
  });

  test('a killed transaction is aborted, and its successor writes each message once', async () => {
    const run = await judged(
      naming('moved'),
      ['--output', 'moved-on'],
      faults('kind: crash-consumer, when: before-commit, message: 3'),
      worker('commit=transaction input=moved group=moved output=moved-on'),
    );
    expect([run.anomalies, run.sessionsEnded, run.groups[0].committed]).toEqual([{}, 1, 10]);
  });

  test('a group that the command line does not name is never joined', async () => {
    const refusal = await refusalOf(naming('named'), worker('input=named group=production'));
    expect(refusal).toContain('the group "production", which --group does not name');
    expect(await groupIds()).not.toContain('production');
  });

  test.each([
    ['does not name', 'orders', 'elsewhere', 'reads "orders", which neither --input nor --topic names'],
    ['names, with records from before', 'used', 'used', 'records that were in used before this run'],
  ])('of a topic that it %s nothing is delivered, and it stays as it was', async (_, topic, name, cause) => {
    await topicWithRecord(topic);
    expect(await refusalOf(naming(name), worker(`input=${topic} group=${name}`))).toContain(cause);
    expect(await kafka.admin.fetchTopicOffsets(topic)).toMatchObject([{ low: '0', high: '1' }]);
  });
}
