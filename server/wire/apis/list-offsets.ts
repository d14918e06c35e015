import { defineApi } from '../api';
import { byPartition, int8, int16, int32, int64 } from '../schema';

/** The timestamp -1 asks for the latest offset, and -2 for the earliest. */
export const ListOffsets = defineApi({
  key: 2,
  name: 'ListOffsets',
  versions: [1, 5],
  request: {
    replicaId: int32.orElse(-1),
    isolationLevel: int8.since(2),
    topics: byPartition({
      partition: int32,
      currentLeaderEpoch: int32.since(4).orElse(-1),
      timestamp: int64,
    }),
  },
  response: {
    throttleTimeMs: int32.since(2),
    topics: byPartition({
      partition: int32,
      errorCode: int16,
      timestamp: int64.orElse(-1),
      offset: int64.orElse(-1),
      leaderEpoch: int32.since(4).orElse(-1),
    }),
  },
});
