// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import {
  array,
  int8,
  int16,
  int32,
  int64,
  nullableArray,
  nullableBytes,
  nullableString,
  rows,
  string,
  struct,
  uuid,
} from '../schema';

export const Fetch = defineApi({ key: 1, name: 'Fetch', versions: [4, 18], flexibleSince: 12 }, () => ({
  request: {
    clusterId: nullableString.since(12).tagged(0),
    replicaId: int32.until(14).orElse(-1),
    replicaState: struct({ replicaId: int32.orElse(-1), replicaEpoch: int64.orElse(-1) })
      .since(15)
      .tagged(1),
    maxWaitMs: int32,
    minBytes: int32,
    maxBytes: int32.orElse(0x7fffffff),
    isolationLevel: int8,
    sessionId: int32.since(7),
    sessionEpoch: int32.since(7).orElse(-1),
    topics: rows({
      name: string.until(12),
      topicId: uuid.since(13),
      partitions: rows({
        partition: int32,
        currentLeaderEpoch: int32.since(9).orElse(-1),
        fetchOffset: int64,
        lastFetchedEpoch: int32.since(12).orElse(-1),
        logStartOffset: int64.since(5).orElse(-1),
        maxBytes: int32,
        replicaDirectoryId: uuid.since(17).tagged(0),
        highWatermark: int64
          .since(18)
          .orElse(2 ** 63)
          .tagged(1),
      }),
    }),
    forgottenTopics: rows({
      name: string.until(12),
      topicId: uuid.since(13),
      partitions: array(int32),
    }).since(7),
    rackId: string.since(11),
  },
  response: {
    throttleTimeMs: int32,
    errorCode: int16.since(7),
    sessionId: int32.since(7),
    topics: rows({
      name: string.until(12),
      topicId: uuid.since(13),
      partitions: rows({
        partition: int32,
        errorCode: int16,
        highWatermark: int64.orElse(-1),
        lastStableOffset: int64.orElse(-1),
        logStartOffset: int64.since(5).orElse(-1),
        divergingEpoch: struct({ epoch: int32.orElse(-1), endOffset: int64.orElse(-1) })
          .since(12)
          .tagged(0),
        currentLeader: struct({ leader: int32.orElse(-1), leaderEpoch: int32.orElse(-1) })
          .since(12)
          .tagged(1),
        snapshotId: struct({ endOffset: int64.orElse(-1), epoch: int32.orElse(-1) })
          .since(12)
          .tagged(2),
        abortedTransactions: nullableArray(struct({ producerId: int64, firstOffset: int64 })),
        preferredReadReplica: int32.since(11).orElse(-1),
        records: nullableBytes,
      }),
    }),
    nodeEndpoints: rows({
      nodeId: int32,
      host: string,
      port: int32,
      rack: nullableString,
    })
      .since(16)
      .tagged(0),
  },
}));
