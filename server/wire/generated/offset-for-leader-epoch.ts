// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, int64, rows, string } from '../schema';

export const OffsetForLeaderEpoch = defineApi(
  { key: 23, name: 'OffsetForLeaderEpoch', versions: [2, 4], flexibleSince: 4 },
  () => ({
    request: {
      replicaId: int32.since(3).orElse(-2),
      topics: rows({
        name: string,
        partitions: rows({ partition: int32, currentLeaderEpoch: int32.orElse(-1), leaderEpoch: int32 }),
      }),
    },
    response: {
      throttleTimeMs: int32,
      topics: rows({
        name: string,
        partitions: rows({
          errorCode: int16,
          partition: int32,
          leaderEpoch: int32.orElse(-1),
          endOffset: int64.orElse(-1),
        }),
      }),
    },
  }),
);
