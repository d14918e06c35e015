// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, int64, nullableString, rows, string } from '../schema';

export const TxnOffsetCommit = defineApi(
  { key: 28, name: 'TxnOffsetCommit', versions: [0, 5], flexibleSince: 3 },
  () => ({
    request: {
      transactionalId: string,
      groupId: string,
      producerId: int64,
      producerEpoch: int16,
      generationId: int32.since(3).orElse(-1),
      memberId: string.since(3),
      groupInstanceId: nullableString.since(3),
      topics: rows({
        name: string,
        partitions: rows({
          partition: int32,
          offset: int64,
          leaderEpoch: int32.since(2).orElse(-1),
          metadata: nullableString,
        }),
      }),
    },
    response: {
      throttleTimeMs: int32,
      topics: rows({ name: string, partitions: rows({ partition: int32, errorCode: int16 }) }),
    },
  }),
);
