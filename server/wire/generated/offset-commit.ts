// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, int64, nullableString, rows, string, uuid } from '../schema';

export const OffsetCommit = defineApi(
  { key: 8, name: 'OffsetCommit', versions: [2, 10], flexibleSince: 8 },
  () => ({
    request: {
      groupId: string,
      generationId: int32.orElse(-1),
      memberId: string,
      groupInstanceId: nullableString.since(7),
      retentionTimeMs: int64.until(4).orElse(-1),
      topics: rows({
        name: string.until(9),
        topicId: uuid.since(10),
        partitions: rows({
          partition: int32,
          offset: int64,
          leaderEpoch: int32.since(6).orElse(-1),
          metadata: nullableString,
        }),
      }),
    },
    response: {
      throttleTimeMs: int32.since(3),
      topics: rows({
        name: string.until(9),
        topicId: uuid.since(10),
        partitions: rows({ partition: int32, errorCode: int16 }),
      }),
    },
  }),
);
