// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { boolean, bytes, int16, int32, nullableString, rows, string } from '../schema';

export const JoinGroup = defineApi(
  { key: 11, name: 'JoinGroup', versions: [0, 9], flexibleSince: 6 },
  () => ({
    request: {
      groupId: string,
      sessionTimeoutMs: int32,
      rebalanceTimeoutMs: int32.since(1).orElse(-1),
      memberId: string,
      groupInstanceId: nullableString.since(5),
      protocolType: string,
      protocols: rows({ name: string, metadata: bytes }),
      reason: nullableString.since(8),
    },
    response: {
      throttleTimeMs: int32.since(2),
      errorCode: int16,
      generationId: int32.orElse(-1),
      protocolType: nullableString.since(7),
      protocolName: nullableString.orElse(''),
      leader: string,
      skipAssignment: boolean.since(9),
      memberId: string,
      members: rows({ memberId: string, groupInstanceId: nullableString.since(5), metadata: bytes }),
    },
  }),
);
