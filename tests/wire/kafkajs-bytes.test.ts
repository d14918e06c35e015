import { expect, test } from 'vitest';
import { FrameSplitter } from '@/server/wire/frame-splitter';
import { decodeRequest, decodeRequestHeader, encodeRequest } from '@/server/wire/messages';
import { decodeBatchHeader, decodeRecords, encodeBatch, stampBatch } from '@/server/wire/record-batch';
import { openKafkaJs } from '../embedded/kafkajs-rig';
import { APIS } from './samples';

test('every request of a real KafkaJS is written back byte for byte', async () => {
  const frames = [];
  const tap = (socket) => {
    const splitter = new FrameSplitter();
    const write = socket.write.bind(socket);
    socket.write = (chunk, ...rest) => {
      frames.push(...splitter.push(chunk));
      return write(chunk, ...rest);
    };
  };
  const k = await openKafkaJs({ tap });
  const transaction = await (await k.producer({ transactionalId: 'tx' })).transaction();
  await transaction.send({
    topic: k.topic,
    messages: [{ key: 'k', value: 'Überweisung', headers: { number: '1' } }],
  });
  await transaction.sendOffsets({
    consumerGroupId: 'group',
    topics: [{ topic: k.topic, partitions: [{ partition: 0, offset: '1' }] }],
  });
  await transaction.commit();
  await k.readBack();
  const admin = await k.admin();
  await admin.createTopics({
    topics: [{ topic: 'other', configEntries: [{ name: 'retention.ms', value: '1' }] }],
  });
  await admin.deleteTopics({ topics: ['other'] });
  await admin.deleteGroups(['group']);

  const requests = new Map();
  for (const frame of frames) {
    const header = decodeRequestHeader(frame);
    const api = APIS.find(({ key }) => key === header.apiKey);
    requests.set(api.name, decodeRequest(api, frame));
    expect(encodeRequest(api, header, requests.get(api.name)), api.name).toEqual(frame);
  }
  const used = `ApiVersions Metadata FindCoordinator InitProducerId AddPartitionsToTxn Produce AddOffsetsToTxn
    TxnOffsetCommit EndTxn JoinGroup SyncGroup OffsetFetch ListOffsets Fetch CreateTopics DeleteTopics DeleteGroups`;
  expect([...requests.keys()]).toEqual(expect.arrayContaining(used.split(/\s+/)));

  const batch = requests.get('Produce').topics[0].partitions[0].records;
  const [header, records] = [decodeBatchHeader(batch), decodeRecords(batch)];
  expect(records).toMatchObject([
    { value: Buffer.from('Überweisung'), headers: [{ key: 'number', value: Buffer.from('1') }] },
  ]);
  const rebuilt = encodeBatch({ ...header, timestamp: header.firstTimestamp, records });
  stampBatch(rebuilt, header.baseOffset, header.leaderEpoch);
  expect(rebuilt).toEqual(batch);
});
