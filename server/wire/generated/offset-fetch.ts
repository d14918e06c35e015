// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import {
  array,
  boolean,
  int16,
  int32,
  int64,
  nullableArray,
  nullableString,
  rows,
  string,
  struct,
  uuid,
} from '../schema';

export const OffsetFetch = defineApi(
  { key: 9, name: 'OffsetFetch', versions: [1, 10], flexibleSince: 6 },
  () => ({
    request: {
      groupId: string.until(7),
      topics: nullableArray(struct({ name: string, partitions: array(int32) }))
        .until(7)
        .orElse([]),
      groups: rows({
        groupId: string,
        memberId: nullableString.since(9),
        memberEpoch: int32.since(9).orElse(-1),
        topics: nullableArray(
          struct({ name: string.until(9), topicId: uuid.since(10), partitions: array(int32) }),
        ),
      }).since(8),
      requireStable: boolean.since(7),
    },
    response: {
      throttleTimeMs: int32.since(3),
      topics: rows({
        name: string,
        partitions: rows({
          partition: int32,
          offset: int64.orElse(-1),
          leaderEpoch: int32.since(5).orElse(-1),
          metadata: nullableString,
          errorCode: int16,
        }),
      }).until(7),
      errorCode: int16.since(2).until(7),
      groups: rows({
        groupId: string,
        topics: rows({
          name: string.until(9),
          topicId: uuid.since(10),
          partitions: rows({
            partition: int32,
            offset: int64.orElse(-1),
            leaderEpoch: int32.orElse(-1),
            metadata: nullableString,
            errorCode: int16,
          }),
        }),
        errorCode: int16,
      }).since(8),
    },
  }),
);
