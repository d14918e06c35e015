// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, boolean, bytes, int16, int32, nullableString, rows, string } from '../schema';

export const DescribeGroups = defineApi(
  { key: 15, name: 'DescribeGroups', versions: [0, 6], flexibleSince: 5 },
  () => ({
    request: {
      groupIds: array(string),
      includeAuthorizedOperations: boolean.since(3),
    },
    response: {
      throttleTimeMs: int32.since(1),
      groups: rows({
        errorCode: int16,
        errorMessage: nullableString.since(6),
        groupId: string,
        state: string,
        protocolType: string,
        protocolData: string,
        members: rows({
          memberId: string,
          groupInstanceId: nullableString.since(4),
          clientId: string,
          clientHost: string,
          metadata: bytes,
          assignment: bytes,
        }),
        authorizedOperations: int32.since(3).orElse(-2147483648),
      }),
    },
  }),
);
