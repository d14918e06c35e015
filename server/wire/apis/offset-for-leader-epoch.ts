import { defineApi } from '../api';
import { byPartition, int16, int32, int64 } from '../schema';

/** The leader answers with its latest epoch at or below `leaderEpoch`, and with where that one ends. */
export const OffsetForLeaderEpoch = defineApi({
  key: 23,
  name: 'OffsetForLeaderEpoch',
  versions: [3, 3],
  request: {
    replicaId: int32.orElse(-1),
    topics: byPartition({ partition: int32, currentLeaderEpoch: int32, leaderEpoch: int32 }),
  },
  response: {
    throttleTimeMs: int32,
    topics: byPartition({ errorCode: int16, partition: int32, leaderEpoch: int32, endOffset: int64 }),
  },
});
