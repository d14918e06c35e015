// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import {
  array,
  int16,
  int32,
  nullableArray,
  nullableString,
  nullableStruct,
  rows,
  string,
  struct,
  uuid,
} from '../schema';

export const ConsumerGroupHeartbeat = defineApi(
  { key: 68, name: 'ConsumerGroupHeartbeat', versions: [0, 1], flexibleSince: 0 },
  () => ({
    request: {
      groupId: string,
      memberId: string,
      memberEpoch: int32,
      instanceId: nullableString,
      rackId: nullableString,
      rebalanceTimeoutMs: int32.orElse(-1),
      subscribedTopicNames: nullableArray(string),
      subscribedTopicRegex: nullableString.since(1),
      serverAssignor: nullableString,
      topicPartitions: nullableArray(struct({ topicId: uuid, partitions: array(int32) })),
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16,
      errorMessage: nullableString,
      memberId: nullableString,
      memberEpoch: int32,
      heartbeatIntervalMs: int32,
      assignment: nullableStruct({ topicPartitions: rows({ topicId: uuid, partitions: array(int32) }) }),
    },
  }),
);
