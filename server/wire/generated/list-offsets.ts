// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int8, int16, int32, int64, rows, string } from '../schema';

export const ListOffsets = defineApi(
  { key: 2, name: 'ListOffsets', versions: [1, 11], flexibleSince: 6 },
  () => ({
    request: {
      replicaId: int32.orElse(-1),
      isolationLevel: int8.since(2),
      topics: rows({
        name: string,
        partitions: rows({
          partition: int32,
          currentLeaderEpoch: int32.since(4).orElse(-1),
          timestamp: int64,
        }),
      }),
      timeoutMs: int32.since(10),
    },
    response: {
      throttleTimeMs: int32.since(2),
      topics: rows({
        name: string,
        partitions: rows({
          partition: int32,
          errorCode: int16,
          timestamp: int64.orElse(-1),
          offset: int64.orElse(-1),
          leaderEpoch: int32.since(4).orElse(-1),
        }),
      }),
    },
  }),
);
