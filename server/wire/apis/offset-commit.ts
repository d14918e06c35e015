import { defineApi } from '../api';
import { byPartition, int16, int32, int64, nullableString, string } from '../schema';

export const OffsetCommit = defineApi({
  key: 8,
  name: 'OffsetCommit',
  versions: [2, 7],
  request: {
    groupId: string,
    generationId: int32.orElse(-1),
    memberId: string,
    groupInstanceId: nullableString.since(7),
    retentionTimeMs: int64.until(4).orElse(-1),
    topics: byPartition({
      partition: int32,
      offset: int64,
      leaderEpoch: int32.since(6).orElse(-1),
      metadata: nullableString,
    }),
  },
  response: {
    throttleTimeMs: int32.since(3),
    topics: byPartition({ partition: int32, errorCode: int16 }),
  },
});
