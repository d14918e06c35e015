import { expect, test } from 'vitest';
import { viewOfEvents } from '@/lib/core/view/replay';
import { cureFor } from '@/lib/explain/cure/cure';
import { storyOf } from '@/lib/explain/story/story';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import { translatorFor } from '@/lib/i18n';
import { AddPartitionsToTxn } from '@/server/wire/generated/add-partitions-to-txn';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { Metadata } from '@/server/wire/generated/metadata';
import { Produce } from '@/server/wire/generated/produce';
import { encodeBatch } from '@/server/wire/record-batch';
import { producerAt, rawAt, trial, values } from '../support/own-client';
import { CLEAN_LOG } from '../support/run';

const t = translatorFor('en');

/** The requests that librdkafka makes when it repeats a commit that hangs. KafkaJS never repeats one. */
async function commitsTwice(port) {
  const entrance = await rawAt(port);
  const { brokers, topics } = await entrance.call(Metadata, 8, {
    topics: [{ name: 'a' }],
    allowAutoTopicCreation: true,
  });
  const leader = await rawAt(brokers.find(({ nodeId }) => nodeId === topics[0].partitions[0].leader).port);
  const coordinatorAt = (await entrance.call(FindCoordinator, 2, { key: 't', keyType: 1 })).port;
  const [hanging, coordinator] = [await rawAt(coordinatorAt), await rawAt(coordinatorAt)];
  const { producerId, producerEpoch } = await coordinator.call(InitProducerId, 1, {
    transactionalId: 't',
    transactionTimeoutMs: 60_000,
  });
  const who = { transactionalId: 't', producerId, producerEpoch };
  const add = () =>
    coordinator.call(AddPartitionsToTxn, 1, { ...who, topics: [{ name: 'a', partitions: [0] }] });
  const begin = () => expect.poll(async () => (await add()).topics[0].partitions[0].errorCode).toBe(0);
  const send = (baseSequence) => {
    const records = [{ value: Buffer.from(`${baseSequence}`) }];
    const batch = encodeBatch({ ...who, baseSequence, transactional: true, timestamp: Date.now(), records });
    return leader.call(Produce, 7, {
      ...who,
      acks: -1,
      timeoutMs: 5000,
      topics: [{ name: 'a', partitions: [{ records: batch }] }],
    });
  };
  await begin();
  await send(0);
  const late = hanging.call(EndTxn, 1, { ...who, commit: true });
  await entrance.call(Metadata, 8, { topics: [] });
  await coordinator.call(EndTxn, 1, { ...who, commit: true });
  await begin();
  await send(1);
  await late;
  await begin();
  await send(2);
  await coordinator.call(EndTxn, 1, { ...who, commit: false });
  for (const client of [entrance, leader, hanging, coordinator]) client.close();
}

test('a delayed commit that ends the next transaction half-way tears it', async () => {
  const faults = [{ kind: 'delay-request', request: 'end-txn', message: 1, ms: 3000 }];
  const { log, warnings, events } = await trial(commitsTwice, { faults });
  expect(log).toEqual({ ...CLEAN_LOG, writtenDespiteError: [2], aborted: [3] });
  expect(warnings).toMatchObject([{ code: 'transaction-torn', messages: [2, 3] }]);
  const view = viewOfEvents(events);
  expect(sentenceOf(t, view).clauses[0].text).toMatch(/^a torn transaction lacks \w+ 3/);
  expect(storyOf(view, 2, t).steps.map(({ text }) => text)).toContain(t('story.committed.unasked'));
  expect(cureFor(view, 2)).toEqual({ none: 'lateCommit' });
}, 20_000);

test('a program that commits after a failed send has torn its transaction, and lost nothing', async () => {
  const faults = [{ kind: 'reject', message: 2, error: 'MESSAGE_TOO_LARGE' }];
  const { log, codes } = await trial(
    async (port) => {
      const producer = await producerAt(port, { transactionalId: 't' });
      const transaction = await producer.transaction();
      for (const send of values('x', 'y'))
        await transaction.send({ topic: 'a', ...send }).catch(() => undefined);
      await transaction.commit();
      await producer.disconnect();
    },
    { faults },
  );
  expect([log, codes]).toEqual([{ ...CLEAN_LOG, failed: [2] }, ['transaction-torn']]);
});
