// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, nullableString, string } from '../schema';

export const Heartbeat = defineApi(
  { key: 12, name: 'Heartbeat', versions: [0, 4], flexibleSince: 4 },
  () => ({
    request: {
      groupId: string,
      generationId: int32,
      memberId: string,
      groupInstanceId: nullableString.since(3),
    },
    response: {
      throttleTimeMs: int32.since(1),
      errorCode: int16,
    },
  }),
);
