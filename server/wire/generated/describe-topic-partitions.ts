// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import {
  array,
  boolean,
  int16,
  int32,
  nullableArray,
  nullableString,
  nullableStruct,
  rows,
  string,
  uuid,
} from '../schema';

export const DescribeTopicPartitions = defineApi(
  { key: 75, name: 'DescribeTopicPartitions', versions: [0, 0], flexibleSince: 0 },
  () => ({
    request: {
      topics: rows({ name: string }),
      responsePartitionLimit: int32.orElse(2000),
      cursor: nullableStruct({ name: string, partition: int32 }),
    },
    response: {
      throttleTimeMs: int32,
      topics: rows({
        errorCode: int16,
        name: nullableString,
        topicId: uuid,
        isInternal: boolean,
        partitions: rows({
          errorCode: int16,
          partition: int32,
          leader: int32,
          leaderEpoch: int32.orElse(-1),
          replicas: array(int32),
          isr: array(int32),
          eligibleLeaderReplicas: nullableArray(int32),
          lastKnownElr: nullableArray(int32),
          offlineReplicas: array(int32),
        }),
        topicAuthorizedOperations: int32.orElse(-2147483648),
      }),
      nextCursor: nullableStruct({ name: string, partition: int32 }),
    },
  }),
);
