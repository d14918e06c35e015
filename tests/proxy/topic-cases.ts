import { expect, test } from 'vitest';
import { kafkaAt, producerAt, sending, trial, values } from '../support/own-client';
import { CLEAN_LOG } from '../support/run';

export async function asAdmin(port, work) {
  const admin = kafkaAt(port, { retry: { retries: 12, initialRetryTime: 30, maxRetryTime: 500 } }).admin();
  await admin.connect();
  return work(admin).finally(() => admin.disconnect());
}

const create = (port, topic) =>
  asAdmin(port, (admin) => admin.createTopics({ topics: [topic], waitForLeaders: false }));
const NO_CREATION = {
  allowAutoTopicCreation: false,
  client: { retry: { retries: 12, initialRetryTime: 30 } },
};
const to = (topic, sends) => sends.map((send) => ({ ...send, topic }));

/** What a client does with topics must be judged alike on each of acklab's own clusters. */
export function testTopicsOn(cluster) {
  test('a --topic is created when a client first asks about it, also one that never requests that', async () => {
    const client = sending(to('named', values('x')), NO_CREATION);
    const { log, sent, own } = await trial(
      client,
      { topic: { partitions: 2 } },
      { on: cluster(), topics: ['named'] },
    );
    expect([log, sent, own.traffic.topics.partitionNames]).toEqual([CLEAN_LOG, 1, ['named-0', 'named-1']]);
  });

  test("the client's own CreateTopics still wins after it has asked", async () => {
    const client = async (port) => {
      const producer = await producerAt(port, NO_CREATION);
      await producer.send({ topic: 'contested', messages: [] });
      await producer.disconnect();
      expect(await create(port, { topic: 'contested', numPartitions: 3 })).toBe(true);
      await asAdmin(port, (admin) => expect.poll(() => admin.fetchTopicOffsets('contested')).toHaveLength(3));
      await sending([{ topic: 'contested', messages: [{ value: 'x', partition: 2 }] }], NO_CREATION)(port);
      expect(await create(port, { topic: 'contested', numPartitions: 1 })).toBe(false);
    };
    const { log, sent, codes } = await trial(client, {}, { on: cluster(), topics: ['contested'] });
    expect([log, sent, codes]).toEqual([CLEAN_LOG, 1, []]);
  });

  test('a topic setting that is refused gets a warning', async () => {
    const client = async (port) => {
      const configEntries = [{ name: 'compression.type', value: 'tight' }];
      await expect(create(port, { topic: 'odd', configEntries })).rejects.toThrow();
      await sending(to('odd', values('x')))(port);
    };
    expect((await trial(client, {}, { on: cluster() })).warnings).toMatchObject([
      {
        code: 'topic-setting-refused',
        message: expect.stringMatching(/"odd" got INVALID_CONFIG.*compression\.type/),
      },
    ]);
  });

  test('records of a deleted topic count as stored, and so do those of the next with its name', async () => {
    const client = async (port) => {
      const producer = await producerAt(port, { transactionalId: 'brief' });
      const transaction = await producer.transaction();
      await transaction.send({ topic: 'brief', ...values('x')[0] });
      await asAdmin(port, async (admin) => {
        await transaction.commit();
        await admin.deleteTopics({ topics: ['brief'] });
      });
      await producer.disconnect();
      await sending(to('brief', values('y')))(port);
    };
    const { log, sent, own } = await trial(client, {}, { on: cluster() });
    expect([log, sent, own.traffic.topics.partitionNames]).toEqual([CLEAN_LOG, 2, ['brief-0', 'brief-0']]);
  });
}
