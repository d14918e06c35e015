import { expect, test } from 'vitest';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { PartitionWatch } from '@/server/cluster/remote/partition-watch';
import { StoredBatches } from '@/server/participants/service/stored-batches';
import { decodeBatchHeader, decodeRecords, encodeBatch, stampBatch } from '@/server/wire/record-batch';
import { testAddressesOn } from './address-cases';
import { testTopicsOn } from './topic-cases';

testTopicsOn(embeddedCluster);
testAddressesOn(embeddedCluster);

function batchOf(offset, ...values) {
  const batch = encodeBatch({
    timestamp: 1,
    records: values.map((value) => ({ value: Buffer.from(value) })),
  });
  stampBatch(batch, offset, 0);
  return batch;
}

/** A topic that ended at 100, to which messages 1 to 5 were then sent: a, b and c, d, e. */
function watched({ acknowledged = true, logStart = 0, more = [] } = {}) {
  const stored = new StoredBatches(() => true);
  for (const [offset, ...values] of [[100, 'a'], [101, 'b', 'c'], [103, 'd'], [104, 'e'], ...more]) {
    const batch = batchOf(0, ...values);
    const messages = values.map((value) => 'abcdef'.indexOf(value) + 1);
    stored.expect({ header: decodeBatchHeader(batch), records: decodeRecords(batch) }, messages);
    stored.add({ type: 'request', request: offset, batches: [{ partition: 0, messages }] });
    stored.add({ type: 'forwarded', request: offset });
    if (acknowledged)
      stored.add({ type: 'answered', request: offset, partitions: [{ partition: 0, error: null, offset }] });
  }
  const state = { topic: 't', partition: 0, leader: 1, leaderEpoch: 0, replicas: [1], isr: [1] };
  const brokers = {
    call: async () => ({
      topics: [{ name: 't', partitions: [{ partition: 0, errorCode: 0, offset: logStart }] }],
    }),
  };
  const batches = [];
  const report = (event) => event.type === 'batch' && batches.push([event.offset, event.messages]);
  const watch = new PartitionWatch(state, { topic: 'input', partition: 0 }, brokers, stored.read, report);
  return { watch: watch.sharedFrom(100, stored.recall), batches };
}

const fetched = (...batches) => ({
  errorCode: 0,
  records: Buffer.concat(batches),
  highWatermark: 105,
  lastStableOffset: 105,
});

test('what compaction took before it was read counts as stored', async () => {
  const { watch, batches } = watched();
  const thinned = batchOf(101, 'c');
  thinned.writeInt32BE(1, 23);
  await watch.read(fetched(thinned, batchOf(104, 'e')));
  expect(batches).toEqual([
    [0, [1]],
    [1, [2, 3]],
    [3, [4]],
    [4, [5]],
  ]);
});

test('and so does what retention took', async () => {
  const { watch, batches } = watched({ logStart: 104 });
  await watch.read({ errorCode: 1 });
  await watch.read(fetched(batchOf(104, 'e')));
  expect(batches).toEqual([
    [0, [1, 2, 3, 4]],
    [4, [5]],
  ]);
});

test('unless no ack says which records those were', async () => {
  await expect(watched({ acknowledged: false, logStart: 104 }).watch.read({ errorCode: 1 })).rejects.toThrow(
    'no ack says',
  );
});

test('a batch is found although another, taken for its repeat, was acknowledged with its offset', async () => {
  const { watch, batches } = watched({ more: [[100, 'f']] });
  await watch.read(fetched(batchOf(100, 'a')));
  expect(batches).toEqual([[0, [1]]]);
});
