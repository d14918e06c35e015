// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { bytes, int16, int32, nullableString, rows, string } from '../schema';

export const SyncGroup = defineApi(
  { key: 14, name: 'SyncGroup', versions: [0, 5], flexibleSince: 4 },
  () => ({
    request: {
      groupId: string,
      generationId: int32,
      memberId: string,
      groupInstanceId: nullableString.since(3),
      protocolType: nullableString.since(5),
      protocolName: nullableString.since(5),
      assignments: rows({ memberId: string, assignment: bytes }),
    },
    response: {
      throttleTimeMs: int32.since(1),
      errorCode: int16,
      protocolType: nullableString.since(5),
      protocolName: nullableString.since(5),
      assignment: bytes,
    },
  }),
);
