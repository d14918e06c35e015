// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, boolean, int8, int16, int32, nullableString, rows, string, struct, uuid } from '../schema';

export const ConsumerGroupDescribe = defineApi(
  { key: 69, name: 'ConsumerGroupDescribe', versions: [0, 1], flexibleSince: 0 },
  () => ({
    request: {
      groupIds: array(string),
      includeAuthorizedOperations: boolean,
    },
    response: {
      throttleTimeMs: int32,
      groups: rows({
        errorCode: int16,
        errorMessage: nullableString,
        groupId: string,
        state: string,
        groupEpoch: int32,
        assignmentEpoch: int32,
        assignorName: string,
        members: rows({
          memberId: string,
          instanceId: nullableString,
          rackId: nullableString,
          memberEpoch: int32,
          clientId: string,
          clientHost: string,
          subscribedTopicNames: array(string),
          subscribedTopicRegex: nullableString,
          assignment: struct({
            topicPartitions: rows({ topicId: uuid, name: string, partitions: array(int32) }),
          }),
          targetAssignment: struct({
            topicPartitions: rows({ topicId: uuid, name: string, partitions: array(int32) }),
          }),
          memberType: int8.since(1).orElse(-1),
        }),
        authorizedOperations: int32.orElse(-2147483648),
      }),
    },
  }),
);
