import { defineApi } from '../api';
import { byPartition, int16, int32, int64, nullableString, string } from '../schema';

export const TxnOffsetCommit = defineApi({
  key: 28,
  name: 'TxnOffsetCommit',
  versions: [0, 3],
  flexibleSince: 3,
  request: {
    transactionalId: string,
    groupId: string,
    producerId: int64,
    producerEpoch: int16,
    generationId: int32.since(3).orElse(-1),
    memberId: string.since(3),
    groupInstanceId: nullableString.since(3),
    topics: byPartition({
      partition: int32,
      offset: int64,
      leaderEpoch: int32.since(2).orElse(-1),
      metadata: nullableString,
    }),
  },
  response: {
    throttleTimeMs: int32,
    topics: byPartition({ partition: int32, errorCode: int16 }),
  },
});
