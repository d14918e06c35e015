import { defineApi } from '../api';
import {
  array,
  int8,
  int16,
  int32,
  int64,
  nullableArray,
  nullableBytes,
  rows,
  string,
  struct,
} from '../schema';

export const Fetch = defineApi({
  key: 1,
  name: 'Fetch',
  versions: [4, 12],
  flexibleSince: 12,
  request: {
    replicaId: int32.orElse(-1),
    maxWaitMs: int32,
    minBytes: int32,
    maxBytes: int32.orElse(0x7fffffff),
    isolationLevel: int8,
    sessionId: int32.since(7),
    sessionEpoch: int32.since(7).orElse(-1),
    topics: rows({
      name: string,
      partitions: rows({
        partition: int32,
        currentLeaderEpoch: int32.since(9).orElse(-1),
        fetchOffset: int64,
        lastFetchedEpoch: int32.since(12).orElse(-1),
        logStartOffset: int64.since(5).orElse(-1),
        maxBytes: int32,
      }),
    }),
    forgottenTopics: rows({ name: string, partitions: array(int32) }).since(7),
    rackId: string.since(11),
  },
  response: {
    throttleTimeMs: int32,
    errorCode: int16.since(7),
    sessionId: int32.since(7),
    topics: rows({
      name: string,
      partitions: rows({
        partition: int32,
        errorCode: int16,
        highWatermark: int64.orElse(-1),
        lastStableOffset: int64.orElse(-1),
        logStartOffset: int64.since(5).orElse(-1),
        abortedTransactions: nullableArray(struct({ producerId: int64, firstOffset: int64 })),
        preferredReadReplica: int32.since(11).orElse(-1),
        records: nullableBytes,
      }),
    }),
  },
});
