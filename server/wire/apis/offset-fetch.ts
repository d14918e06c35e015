import { defineApi } from '../api';
import {
  array,
  boolean,
  byPartition,
  int16,
  int32,
  int64,
  nullableArray,
  nullableString,
  string,
  struct,
} from '../schema';

export const OffsetFetch = defineApi({
  key: 9,
  name: 'OffsetFetch',
  versions: [1, 7],
  flexibleSince: 6,
  request: {
    groupId: string,
    topics: nullableArray(struct({ name: string, partitions: array(int32) })),
    requireStable: boolean.since(7),
  },
  response: {
    throttleTimeMs: int32.since(3),
    topics: byPartition({
      partition: int32,
      offset: int64.orElse(-1),
      leaderEpoch: int32.since(5).orElse(-1),
      metadata: nullableString,
      errorCode: int16,
    }),
    errorCode: int16.since(2),
  },
});
